/* This file mocks cuDNN's recurrent networks. TensorFlow asks where each weight lies, and checks the sizes. */
#include "simulation.h"
#include "answers.h"

SIZE_IN(5)

enum { LSTM = 2, GRU = 3, DOUBLE = 1, HALF = 2, BFLOAT16 = 9 };

/* The descriptor of a tensor or a filter keeps the first three dimensions. */
typedef struct { int type, size[3]; } Tensor;

/* The fields are in the order of cudnnSetRNNDescriptor_v8's arguments. */
typedef struct {
    int algorithm, cell, biases, bidirectional, input_mode, type, precision, math, inputs, units, projection, layers;
} Network;

static int create_tensor(Tensor **tensor) { return *tensor = calloc(1, sizeof(Tensor)), SUCCESS; }
static int create_network(Network **network) { return *network = calloc(1, sizeof(Network)), SUCCESS; }
static int destroy(void *descriptor) { return free(descriptor), SUCCESS; }

static int set_tensor(Tensor *tensor, int type, int rank, const int *size) {
    tensor->type = type;
    for (int axis = 0; axis < 3; axis++) tensor->size[axis] = axis < rank ? size[axis] : 1;
    return SUCCESS;
}

static int get_tensor(const Tensor *tensor, int wanted, int *type, int *rank, int *size) {
    for (int axis = 0; axis < 3 && axis < wanted; axis++) size[axis] = tensor->size[axis];
    return *type = tensor->type, *rank = 3, SUCCESS;
}

static int get_filter(const Tensor *filter, int wanted, int *type, int *format, int *rank, int *size) {
    return *format = 0, get_tensor(filter, wanted, type, rank, size);
}

/* The weights lie layer by layer, where each direction counts as a layer. A layer has a matrix for the input of each
 * gate, then a matrix for the state of each gate, and then a bias for each matrix. */

static int gates(const Network *network) { return network->cell == LSTM ? 4 : network->cell == GRU ? 3 : 1; }
static int directions(const Network *network) { return 1 + network->bidirectional; }

static size_t element_bytes(const Network *network) {
    return network->type == DOUBLE ? 8 : network->type == HALF || network->type == BFLOAT16 ? 2 : 4;
}

static int part_elements(const Network *network, int layer, int part) {
    int inputs = layer < directions(network) ? network->inputs : network->units * directions(network);
    return network->units * (part < gates(network) ? inputs : part < 2 * gates(network) ? network->units : 1);
}

static size_t bytes_before(const Network *network, int layer, int part) {
    int parts = 4 * gates(network);
    size_t elements = 0;
    for (int each = 0; each < layer * parts + part; each++)
        elements += part_elements(network, each / parts, each % parts);
    return elements * element_bytes(network);
}

static int locate(const Network *network, int layer, int part, char *weights, Tensor *shape, void **address) {
    if (shape) *shape = (Tensor){network->type, {1, part_elements(network, layer, part), 1}};
    if (address) *address = weights + bytes_before(network, layer, part);
    return SUCCESS;
}

/* This interface came with cuDNN 8. */

static int set_network(Network *network, int algorithm, int cell, int biases, int bidirectional, int input_mode,
                       int type, int precision, int math, int inputs, int units, int projection, int layers) {
    *network = (Network){
        algorithm, cell, biases, bidirectional, input_mode, type, precision, math, inputs, units, projection, layers,
    };
    return SUCCESS;
}

static int get_network(const int *fields, int *algorithm, int *cell, int *biases, int *bidirectional, int *input_mode,
                       int *type, int *precision, int *math, int *inputs, int *units, int *projection, int *layers) {
    int *answers[] = {
        algorithm, cell, biases, bidirectional, input_mode, type, precision, math, inputs, units, projection, layers,
    };
    for (size_t field = 0; field < sizeof answers / sizeof *answers; field++)
        if (answers[field]) *answers[field] = fields[field];
    return SUCCESS;
}

static int get_weights_size(void *handle, const Network *network, size_t *bytes) {
    return *bytes = bytes_before(network, network->layers * directions(network), 0), SUCCESS;
}

static int get_weights(void *handle, const Network *network, int layer, size_t bytes, char *weights, int matrix,
                       Tensor *matrix_shape, void **matrix_address, Tensor *bias_shape, void **bias_address) {
    locate(network, layer, matrix, weights, matrix_shape, matrix_address);
    return locate(network, layer, 2 * gates(network) + matrix, weights, bias_shape, bias_address);
}

static int get_workspaces(void *handle, void *network, int mode, void *input, size_t *work, size_t *reserved) {
    if (work) *work = WORKSPACE_BYTES;
    if (reserved) *reserved = WORKSPACE_BYTES;
    return SUCCESS;
}

/* This is the older interface, in which the size of the input comes with each question. */

static int set_old_network(void *handle, Network *network, int units, int layers, void *dropout, int input_mode,
                           int bidirectional, int cell, int algorithm, int type) {
    return set_network(network, algorithm, cell, 0, bidirectional, input_mode, type, type, 0, 0, units, units, layers);
}

static int get_old_network(void *handle, const int *network, int *units, int *layers, void **dropout, int *input_mode,
                           int *bidirectional, int *cell, int *algorithm, int *type) {
    *dropout = NULL;
    return get_network(network, algorithm, cell, NULL, bidirectional, input_mode, type, NULL, NULL, NULL, units, NULL,
                       layers);
}

static int get_old_projection(void *handle, const Network *network, int *recurrent, int *output) {
    return *recurrent = network->units, *output = 0, SUCCESS;
}

static int get_old_weights_size(void *handle, Network *network, const Tensor *input, size_t *bytes, int type) {
    network->inputs = input->size[1];
    network->type = type;
    return get_weights_size(handle, network, bytes);
}

static int get_old_matrix(void *handle, const Network *network, int layer, void *input, void *filter, char *weights,
                          int matrix, Tensor *shape, void **address) {
    return locate(network, layer, matrix, weights, shape, address);
}

static int get_old_bias(void *handle, const Network *network, int layer, void *input, void *filter, char *weights,
                        int matrix, Tensor *shape, void **address) {
    return locate(network, layer, 2 * gates(network) + matrix, weights, shape, address);
}

const Replacement CUDNN_RNN[] = {
    {"cudnnCreateTensorDescriptor", create_tensor},
    {"cudnnCreateFilterDescriptor", create_tensor},
    {"cudnnCreateRNNDescriptor", create_network},
    {"cudnnDestroyTensorDescriptor", destroy},
    {"cudnnDestroyFilterDescriptor", destroy},
    {"cudnnDestroyRNNDescriptor", destroy},
    {"cudnnSetTensorNdDescriptor", set_tensor},
    {"cudnnGetTensorNdDescriptor", get_tensor},
    {"cudnnGetFilterNdDescriptor", get_filter},

    /* These need no GPU, so the real cuDNN judges the lengths of the sequences. */
    {"cudnn*RNNDataDescriptor", NULL},

    {"cudnnSetRNNDescriptor_v8", set_network},
    {"cudnnGetRNNDescriptor_v8", get_network},
    {"cudnnGetRNNWeightSpaceSize", get_weights_size},
    {"cudnnGetRNNWeightParams", get_weights},
    {"cudnnGetRNNTempSpaceSizes", get_workspaces},

    {"cudnnSetRNNDescriptor", set_old_network},
    {"cudnnSetRNNDescriptor_v6", set_old_network},
    {"cudnnGetRNNDescriptor", get_old_network},
    {"cudnnGetRNNDescriptor_v6", get_old_network},
    {"cudnnGetRNNProjectionLayers", get_old_projection},
    {"cudnnGetRNNParamsSize", get_old_weights_size},
    {"cudnnGetRNNLinLayerMatrixParams", get_old_matrix},
    {"cudnnGetRNNLinLayerBiasParams", get_old_bias},
    {"cudnnGetRNNWorkspaceSize", size_in_5},
    {"cudnnGetRNNTrainingReserveSize", size_in_5},
    {},
};
