/* This file computes the two kernels that are real: DynamicStitch on int32, and the transpose of a small matrix.
 *
 * When the batch size is open, the gradient of a sum or a mean works out a shape with the first, and that of a tile
 * with the second. Without them, most models would fail in their first step. The layouts are those of TensorFlow's
 * gpu_device_array_gpu.h and conv_2d_gpu.h.
 */
#include "simulation.h"

enum { INLINE = 8, NO_INPUT = -1, LARGEST_SHAPES = 16 };
typedef struct { int size, inline_values[INLINE], *values; } Indices;
typedef struct { int size; const int *inline_values[INLINE], **values; } Inputs;

static void *stitch_kernel, *transpose_kernel;

/* nvcc and Clang give the function that launches each different names. scripts/strip-symbols.py must keep them. */
void note_kernel(const char *name, void *code) {
    if (!fnmatch("_ZN10tensorflow??_GLOBAL__N*DynamicStitchKernelIiEEvii*", name, 0) && !strrchr(name, '.'))
        stitch_kernel = code;
    if (!fnmatch("_ZN10tensorflow7functor*ShuffleInTensor3SimpleIjLi0ELi2ELi1ELb0EEEvi*", name, 0) && !strrchr(name, '.'))
        transpose_kernel = code;
}

static void stitch(int slice_size, int size, Indices *indices, Inputs *inputs, int *output) {
    int *input_of = indices->size <= INLINE ? indices->inline_values : indices->values;
    const int **slices = inputs->size <= INLINE ? inputs->inline_values : inputs->values;
    for (int at = 0; at < size; at++)
        if (input_of[at / slice_size] != NO_INPUT) output[at] = slices[input_of[at / slice_size]][at % slice_size];
}

/* `sizes` are the number of matrices, of their rows and of their columns. */
static void transpose(int size, const int *input, const int *sizes, int *output) {
    if (sizes[0] != 1 || size > LARGEST_SHAPES) return;
    for (int at = 0; at < size; at++) output[at] = input[at % sizes[1] * sizes[2] + at / sizes[1]];
}

int launch_kernel(void *kernel, Dimensions grid, Dimensions block, void **arguments) {
    if (kernel == stitch_kernel)
        stitch(*(int *)arguments[0], *(int *)arguments[1], arguments[2], arguments[3], *(int **)arguments[4]);
    if (kernel == transpose_kernel)
        transpose(*(int *)arguments[0], *(int **)arguments[1], arguments[2], *(int **)arguments[3]);
    return SUCCESS;
}
