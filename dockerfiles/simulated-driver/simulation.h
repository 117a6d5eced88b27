/* This folder is a simulated NVIDIA driver. Its files are linked together as libcuda.so.1 and as libnvidia-ml.so.1.
 *
 * tfmatrix compiles it in a container and puts it into test containers. It is never part of an image. The numbers and
 * layouts are those of NVIDIA's public headers, and the settings are environment variables:
 *
 *   TFMATRIX_SIMULATED_GPUS        the GPUs' compute capabilities, as in "7.0,8.6"   (default 7.0)
 *   TFMATRIX_SIMULATED_DRIVER      the driver's version                              (default 580.0)
 *   TFMATRIX_SIMULATED_LIBRARIES   1 turns on the mock of the CUDA libraries         (default 0)
 *   TFMATRIX_SIMULATED_FREE        each GPU's free memory in MiB, as in "8192,300"   (default all of it)
 *   TFMATRIX_SIMULATED_FAULT       one of the faults below                           (default none)
 *
 *   init=N           cuInit fails with the error N.
 *   lost=N           The GPU at place N has fallen off the bus, so NVML has no handle for it.
 *   exclusive        Another program has the GPUs in exclusive mode.
 *   wsl2-name        NVML's names are not UTF-8, as with drivers 555.85 and 555.99 (wookayin/gpustat#170).
 *   wsl2-rdma        The GPU claims GPUDirect RDMA, and cannot map such memory (pytorch/pytorch#192330).
 *   wsl2-export      An allocation of 4 GiB or more that can be exported is refused (openxla/xla#48979).
 *
 * Without the mock, the driver reports GPUs and refuses all work. With it, memory and copies are real, and kernels and
 * library calls succeed and do nothing.
 */
#include "libc.h"

enum { SUCCESS = 0, INVALID_VALUE = 1, OUT_OF_MEMORY = 2, NO_DEVICE = 100, INVALID_DEVICE = 101 };
enum { DEVICE_UNAVAILABLE = 46, NOT_FOUND = 500, NOT_SUPPORTED = 801, SYSTEM_NOT_READY = 802, UNKNOWN = 999 };
enum { POINTER_CONTEXT = 1, POINTER_MEMORY_TYPE = 2, POINTER_IS_MANAGED = 8, POINTER_DEVICE_ORDINAL = 9 };
#define GPU_NAME "Simulated GPU"
/* A UUID ends in the GPU's place in the list. */
#define UUID_START "GPU-00000000-0000-0000-0000-"
#define GPU_MEMORY (8UL << 30)
#define DOES_NOTHING(name) int name() { return mock_status(); }
#define GIVES_HANDLE(name) int name(void **handle) { return give_handle(handle); }

/* A function of a CUDA library whose name fits the shell pattern is sent to `function`, or left alone if that is NULL.
 * The first pattern that fits counts, and an empty entry ends a list. */
typedef struct {
    const char *pattern;
    void *function;
} Replacement;

int cuCtxGetDevice(int *device);
int cuDeviceGetCount(int *count);
int cuDeviceGetAttribute(int *value, int attribute, int device);
int cuDriverGetVersion(int *version);
int cuMemGetInfo_v2(size_t *available, size_t *total);
int cuMemAlloc_v2(void **memory, size_t size);
int cuMemAllocHost_v2(void **memory, size_t size);
int cuMemFree_v2(void *memory);
int cuPointerGetAttribute(void *value, int attribute, void *pointer);
int cuMemcpy(void *target, const void *source, size_t size);
int cuMemsetD8_v2(void *memory, int byte, size_t count);
int cuLaunchHostFunc(void *stream, void (*function)(void *), void *data);
int cuStreamAddCallback(void *stream, void (*function)(void *, int, void *), void *data);
int cuStreamIsCapturing(void *stream, int *status);
int cuEventElapsedTime(float *milliseconds);
int cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks);

#pragma GCC visibility push(hidden)

/* settings.c */
const char *driver_version(void);
int mock_is_on(void);
int mock_status(void);
int listed_gpu(long index, int *major, int *minor);
long place_of(int device);
size_t free_memory(long place);
const char *fault(const char *name);
int visible_gpu(int device, int *major, int *minor);

/* contexts.c, memory.c and streams.c */
void *current_context(void);
void *reserve(size_t size);
int give_handle(void **handle);

/* libraries.c and symbols.c */
void open_libraries(void);
void redirect_libraries(void);
void each_function(const LoadedObject *object, void (*visit)(const char *name, char *code, size_t size));

/* shapes.c */
typedef struct { unsigned x, y, z; } Dimensions;
void note_kernel(const char *name, void *code);
int launch_kernel(void *kernel, Dimensions grid, Dimensions block, void **arguments);

/* runtime.c */
int runtime_version_in_name(void);

extern const Replacement RUNTIME[], CUDNN[], CUDNN_RNN[], MATH[], NCCL[];

#pragma GCC visibility pop
