/* A simulated NVIDIA driver: libcuda.so.1 and libnvidia-ml.so.1 in one file. It reports GPUs and runs nothing.
 *
 * tfmatrix compiles it in a container and puts it into test containers. It is never part of an image. It includes no
 * header, so that a bare compiler can build it. The numbers are those of NVIDIA's cuda.h and nvml.h.
 *
 *   TFMATRIX_SIMULATED_GPUS     the GPUs' compute capabilities, as in "7.0,8.6"   (default 7.0)
 *   TFMATRIX_SIMULATED_DRIVER   the driver's version                              (default 580.0)
 */
typedef unsigned long size_t;
char *getenv(const char *name);
int snprintf(char *text, size_t size, const char *format, ...);
long strtol(const char *text, char **end, int base);
void *memset(void *memory, int byte, size_t size);

enum { SUCCESS = 0, NO_DEVICE = 100, INVALID_DEVICE = 101, NOT_SUPPORTED = 801 };
#define NAME "Simulated GPU"
#define MEMORY (8UL << 30)
#define CUDA_VERSION 13000

static const char *setting(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value ? value : otherwise;
}

/* Whether there is a GPU at this place in the list, and its capability. */
static int listed(long index, int *major, int *minor) {
    char *next = (char *)setting("TFMATRIX_SIMULATED_GPUS", "7.0");
    while (index >= 0 && *next) {
        *major = strtol(next, &next, 10);
        if (*next != '.') return 0;
        *minor = strtol(next + 1, &next, 10);
        if (index-- == 0) return 1;
        if (*next) next++;
    }
    return 0;
}

/* The same for CUDA's numbering. Of CUDA_VISIBLE_DEVICES, only the first entry is honoured. */
static int visible(int device, int *major, int *minor) {
    const char *only = getenv("CUDA_VISIBLE_DEVICES");
    if (only) return *only && device == 0 && listed(strtol(only, 0, 10), major, minor);
    return listed(device, major, minor);
}

/* libcuda */

int cuDeviceGetCount(int *count) {
    int major, minor;
    for (*count = 0; visible(*count, &major, &minor);) ++*count;
    return SUCCESS;
}

int cuInit(unsigned flags) {
    int count;
    cuDeviceGetCount(&count);
    return count ? SUCCESS : NO_DEVICE;
}

int cuDeviceComputeCapability(int *major, int *minor, int device) {
    return visible(device, major, minor) ? SUCCESS : INVALID_DEVICE;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
    int major, minor;
    if (!visible(device, &major, &minor)) return INVALID_DEVICE;
    switch (attribute) {
    case 10: *value = 32; break;      /* warp size */
    case 13:                          /* clock rate, kHz */
    case 36: *value = 1000000; break; /* memory clock rate, kHz */
    case 16: *value = 40; break;      /* multiprocessors: TensorFlow passes over a GPU with few */
    case 19: *value = 0; break;       /* ECC */
    case 75: *value = major; break;
    case 76: *value = minor; break;
    default: *value = 1024;
    }
    return SUCCESS;
}

int cuDriverGetVersion(int *version) { return *version = CUDA_VERSION, SUCCESS; }
int cuDeviceGet(int *device, int index) { return *device = index, SUCCESS; }
int cuDeviceGetName(char *name, int size, int device) { return snprintf(name, size, NAME), SUCCESS; }
int cuDeviceGetPCIBusId(char *id, int size, int device) { return snprintf(id, size, "0000:ff:%02x.0", device), SUCCESS; }
int cuDeviceTotalMem_v2(size_t *bytes, int device) { return *bytes = MEMORY, SUCCESS; }
int cuDeviceGetProperties(int *properties, int device) { return memset(properties, 0, 14 * sizeof(int)), SUCCESS; }
int cuDeviceCanAccessPeer(int *can, int device, int peer) { return *can = 0, SUCCESS; }
int cuGetErrorName(int error, const char **name) { return *name = "SIMULATED_DRIVER", SUCCESS; }
int cuGetErrorString(int error, const char **text) { return *text = "the simulated driver runs nothing", SUCCESS; }

/* TensorFlow before 1.14 makes a context before it looks at a GPU. */
static __thread void *current;
static char contexts[64];
int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *active) { return *flags = *active = 0, SUCCESS; }
int cuDevicePrimaryCtxSetFlags(int device, unsigned flags) { return SUCCESS; }
int cuDevicePrimaryCtxRetain(void **context, int device) { return *context = contexts + device % 64, SUCCESS; }
int cuDevicePrimaryCtxRelease(int device) { return SUCCESS; }
int cuCtxGetCurrent(void **context) { return *context = current, SUCCESS; }
int cuCtxSetCurrent(void *context) { return current = context, SUCCESS; }
int cuCtxGetDevice(int *device) { return *device = current ? (char *)current - contexts : 0, SUCCESS; }
int cuMemGetInfo_v2(size_t *free, size_t *total) { return *free = *total = MEMORY, SUCCESS; }

/* A TensorFlow that links the driver needs these to exist, or it cannot be imported. */
#define REFUSE(name) int name() { return NOT_SUPPORTED; }
REFUSE(cuCtxEnablePeerAccess) REFUSE(cuCtxGetSharedMemConfig) REFUSE(cuCtxSetSharedMemConfig) REFUSE(cuCtxSynchronize)
REFUSE(cuEventCreate) REFUSE(cuEventDestroy_v2) REFUSE(cuEventElapsedTime) REFUSE(cuEventQuery) REFUSE(cuEventRecord)
REFUSE(cuEventSynchronize) REFUSE(cuFuncGetAttribute) REFUSE(cuFuncSetCacheConfig) REFUSE(cuLaunchKernel)
REFUSE(cuMemAllocManaged) REFUSE(cuMemAlloc_v2) REFUSE(cuMemFreeHost) REFUSE(cuMemFree_v2)
REFUSE(cuMemGetAddressRange_v2) REFUSE(cuMemHostAlloc) REFUSE(cuMemHostRegister_v2) REFUSE(cuMemHostUnregister)
REFUSE(cuMemcpyDtoDAsync_v2) REFUSE(cuMemcpyDtoD_v2) REFUSE(cuMemcpyDtoHAsync_v2) REFUSE(cuMemcpyDtoH_v2)
REFUSE(cuMemcpyHtoDAsync_v2) REFUSE(cuMemcpyHtoD_v2) REFUSE(cuMemsetD32Async) REFUSE(cuMemsetD32_v2)
REFUSE(cuMemsetD8Async) REFUSE(cuMemsetD8_v2) REFUSE(cuModuleGetFunction) REFUSE(cuModuleGetGlobal_v2)
REFUSE(cuModuleLoadDataEx) REFUSE(cuModuleLoadFatBinary) REFUSE(cuModuleUnload)
REFUSE(cuOccupancyMaxActiveBlocksPerMultiprocessor) REFUSE(cuOccupancyMaxPotentialBlockSize)
REFUSE(cuPointerGetAttribute) REFUSE(cuStreamAddCallback) REFUSE(cuStreamCreate) REFUSE(cuStreamDestroy_v2)
REFUSE(cuStreamQuery) REFUSE(cuStreamSynchronize) REFUSE(cuStreamWaitEvent)

/* NVML. A handle is a GPU's place in the list, plus one. */

int nvmlInit_v2(void) { return SUCCESS; }
int nvmlInitWithFlags(unsigned flags) { return SUCCESS; }
int nvmlShutdown(void) { return SUCCESS; }
int nvmlDeviceGetHandleByIndex_v2(unsigned index, long *handle) { return *handle = index + 1, SUCCESS; }
int nvmlDeviceGetName(long handle, char *name, unsigned size) { return snprintf(name, size, NAME), SUCCESS; }

int nvmlSystemGetDriverVersion(char *version, unsigned size) {
    return snprintf(version, size, "%s", setting("TFMATRIX_SIMULATED_DRIVER", "580.0")), SUCCESS;
}

int nvmlDeviceGetCount_v2(unsigned *count) {
    int major, minor;
    for (*count = 0; listed(*count, &major, &minor);) ++*count;
    return SUCCESS;
}

int nvmlDeviceGetMemoryInfo(long handle, size_t *memory) {
    memory[0] = memory[1] = MEMORY; /* total and free */
    return memory[2] = 0, SUCCESS;  /* used */
}

int nvmlDeviceGetCudaComputeCapability(long handle, int *major, int *minor) {
    return listed(handle - 1, major, minor) ? SUCCESS : 2 /* invalid argument */;
}
