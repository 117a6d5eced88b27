/* This file starts the driver and describes its GPUs. */
#include "simulation.h"

enum { CUDA_VERSION = 13000, CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76, GPUDIRECT_RDMA = 110 };

/* The index is a CUdevice_attribute, and any attribute that is not here is 0. */
static const int ATTRIBUTES[] = {
    [1] = 1024,                                   /* threads in a block */
    [2] = 1024, [3] = 1024, [4] = 64,             /* a block's dimensions */
    [5] = 0x7fffffff, [6] = 65535, [7] = 65535,   /* a grid's dimensions */
    [8] = 48 << 10,                               /* shared memory of a block */
    [9] = 64 << 10,                               /* constant memory */
    [10] = 32,                                    /* warp size */
    [12] = 65536,                                 /* registers of a block */
    [13] = 1000000,                               /* clock rate in kHz */
    [16] = 40,                                    /* multiprocessors: TensorFlow passes over a GPU with few */
    [36] = 1000000,                               /* memory clock rate in kHz */
    [37] = 1024,                                  /* memory bus width */
    [38] = 4 << 20,                               /* L2 cache */
    [39] = 2048,                                  /* threads in a multiprocessor */
    [40] = 2,                                     /* copy engines */
    [41] = 1,                                     /* unified addressing */
    [81] = 100 << 10,                             /* shared memory of a multiprocessor */
    [82] = 65536,                                 /* registers of a multiprocessor */
    [97] = 99 << 10,                              /* shared memory that a block may ask for */
    [102] = 1,                                    /* virtual memory management, which TensorFlow 2.22 needs */
    [106] = 16,                                   /* blocks in a multiprocessor */
    [111] = 1024,                                 /* shared memory that the driver keeps in each block */
};

int cuDeviceGetCount(int *count) {
    int major, minor;
    for (*count = 0; visible_gpu(*count, &major, &minor);) ++*count;
    return SUCCESS;
}

int cuInit(unsigned flags) {
    int count;
    if (fault("init=")) return strtol(fault("init="), NULL, 10);
    cuDeviceGetCount(&count);
    if (!count) return NO_DEVICE;
    if (mock_is_on()) open_libraries();
    return SUCCESS;
}

int cuDeviceComputeCapability(int *major, int *minor, int device) {
    return visible_gpu(device, major, minor) ? SUCCESS : INVALID_DEVICE;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
    int major, minor;
    if (!visible_gpu(device, &major, &minor)) return INVALID_DEVICE;
    if (attribute == CAPABILITY_MAJOR) *value = major;
    else if (attribute == CAPABILITY_MINOR) *value = minor;
    else if (attribute == GPUDIRECT_RDMA) *value = fault("wsl2-rdma") != NULL;
    else *value = (size_t)attribute < sizeof ATTRIBUTES / sizeof *ATTRIBUTES ? ATTRIBUTES[attribute] : 0;
    return SUCCESS;
}

int cuDriverGetVersion(int *version) { return *version = CUDA_VERSION, SUCCESS; }
int cuDeviceGet(int *device, int index) { return *device = index, SUCCESS; }
int cuDeviceGetName(char *name, int size, int device) { return snprintf(name, size, GPU_NAME), SUCCESS; }
int cuDeviceTotalMem_v2(size_t *bytes, int device) { return *bytes = GPU_MEMORY, SUCCESS; }
int cuDeviceGetProperties(int *properties, int device) { return memset(properties, 0, 14 * sizeof(int)), SUCCESS; }
int cuDeviceCanAccessPeer(int *can, int device, int peer) { return *can = 0, SUCCESS; }

int cuDeviceGetPCIBusId(char *id, int size, int device) {
    return snprintf(id, size, "0000:ff:%02lx.0", place_of(device)), SUCCESS;
}

/* The errors of the simulated faults have the real driver's names and words. */
static int describe(int error, const char **name, const char **text) {
    switch (error) {
    case OUT_OF_MEMORY: return *name = "CUDA_ERROR_OUT_OF_MEMORY", *text = "out of memory", SUCCESS;
    case SYSTEM_NOT_READY: return *name = "CUDA_ERROR_SYSTEM_NOT_READY", *text = "system not yet initialized", SUCCESS;
    case UNKNOWN: return *name = "CUDA_ERROR_UNKNOWN", *text = "unknown error", SUCCESS;
    default: return *name = "SIMULATED_DRIVER", *text = "the simulated driver cannot do this", SUCCESS;
    }
}

int cuGetErrorName(int error, const char **name) { return describe(error, name, &(const char *){NULL}); }
int cuGetErrorString(int error, const char **text) { return describe(error, &(const char *){NULL}, text); }
