/* This file keeps the GPU's memory in the host's, where a page costs nothing until it is written. Copies are real. */
#include "simulation.h"

enum { GRANULE = 2 << 20 };
enum { HOST_MEMORY = 1, DEVICE_MEMORY = 2 };

void *reserve(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

/* TensorFlow asks where a pointer leads before it copies, so every allocation is kept in a list. */
typedef struct Allocation {
    char *mapping, *start;
    size_t mapped, size;
    int type, device;
    void *context;
    struct Allocation *next;
} Allocation;

static Allocation *allocations;
static Mutex mutex;

static int allocate(void **memory, size_t size, size_t alignment, int type) {
    if (!mock_is_on()) return NOT_SUPPORTED;
    char *mapping = reserve(size + alignment);
    if (!mapping) return OUT_OF_MEMORY;
    *memory = mapping + -(size_t)mapping % alignment;
    Allocation *added = calloc(1, sizeof(Allocation));
    pthread_mutex_lock(&mutex);
    *added = (Allocation){mapping, *memory, size + alignment, size, type, 0, current_context(), allocations};
    cuCtxGetDevice(&added->device);
    allocations = added;
    pthread_mutex_unlock(&mutex);
    return SUCCESS;
}

/* This copies the allocation that holds the pointer, and tells whether there is one. */
static int find(const char *pointer, Allocation *found) {
    pthread_mutex_lock(&mutex);
    Allocation *each = allocations;
    while (each && (size_t)(pointer - each->start) >= each->size) each = each->next;
    if (each) *found = *each;
    pthread_mutex_unlock(&mutex);
    return each != NULL;
}

/* Only other programs count against it, and this one's own allocations do not. */
static size_t room(void) {
    int device;
    return cuCtxGetDevice(&device), free_memory(place_of(device));
}

int cuMemAlloc_v2(void **memory, size_t size) {
    return size > room() ? OUT_OF_MEMORY : allocate(memory, size, PAGE, DEVICE_MEMORY);
}

int cuMemAllocHost_v2(void **memory, size_t size) { return allocate(memory, size, PAGE, HOST_MEMORY); }

int cuMemFree_v2(void *memory) {
    pthread_mutex_lock(&mutex);
    Allocation **link = &allocations;
    while (*link && (*link)->start != memory) link = &(*link)->next;
    Allocation *freed = *link;
    if (freed) *link = freed->next;
    pthread_mutex_unlock(&mutex);
    if (!freed) return memory ? INVALID_VALUE : SUCCESS;
    munmap(freed->mapping, freed->mapped);
    return free(freed), SUCCESS;
}

int cuMemcpy(void *target, const void *source, size_t size) { return memmove(target, source, size), SUCCESS; }
int cuMemsetD8_v2(void *memory, int byte, size_t count) { return memset(memory, byte, count), SUCCESS; }

int cuMemsetD32_v2(unsigned *memory, unsigned word, size_t count) {
    while (count--) *memory++ = word;
    return SUCCESS;
}

int cuMemcpyPeer(void *target, void *target_context, const void *source, void *source_context, size_t size) {
    return cuMemcpy(target, source, size);
}

/* These differ only in the direction, or in a stream or flags that come last. */
#define SAME_AS(original, name) int name() __attribute__((alias(#original)));
SAME_AS(cuMemAlloc_v2, cuMemAllocManaged)
SAME_AS(cuMemAllocHost_v2, cuMemHostAlloc)
SAME_AS(cuMemFree_v2, cuMemFreeHost)
SAME_AS(cuMemFree_v2, cuMemAddressFree)
SAME_AS(cuMemcpy, cuMemcpyAsync)
SAME_AS(cuMemcpy, cuMemcpyDtoD_v2)
SAME_AS(cuMemcpy, cuMemcpyDtoDAsync_v2)
SAME_AS(cuMemcpy, cuMemcpyDtoH_v2)
SAME_AS(cuMemcpy, cuMemcpyDtoHAsync_v2)
SAME_AS(cuMemcpy, cuMemcpyHtoD_v2)
SAME_AS(cuMemcpy, cuMemcpyHtoDAsync_v2)
SAME_AS(cuMemcpyPeer, cuMemcpyPeerAsync)
SAME_AS(cuMemsetD8_v2, cuMemsetD8Async)
SAME_AS(cuMemsetD32_v2, cuMemsetD32Async)

int cuMemGetInfo_v2(size_t *available, size_t *total) { return *available = room(), *total = GPU_MEMORY, SUCCESS; }
int cuMemHostGetDevicePointer_v2(void **on_device, void *on_host) { return *on_device = on_host, SUCCESS; }
DOES_NOTHING(cuMemHostRegister_v2)
DOES_NOTHING(cuMemHostUnregister)

int cuMemGetAddressRange_v2(void **start, size_t *size, void *pointer) {
    Allocation found;
    if (!find(pointer, &found)) return NOT_FOUND;
    if (start) *start = found.start;
    if (size) *size = found.size;
    return SUCCESS;
}

int cuPointerGetAttribute(void *value, int attribute, void *pointer) {
    Allocation found;
    if (!find(pointer, &found)) return INVALID_VALUE;
    switch (attribute) {
    case POINTER_CONTEXT: return *(void **)value = found.context, SUCCESS;
    case POINTER_MEMORY_TYPE: return *(int *)value = found.type, SUCCESS;
    case POINTER_IS_MANAGED: return *(char *)value = 0, SUCCESS;
    case POINTER_DEVICE_ORDINAL: return *(int *)value = found.device, SUCCESS;
    default: return NOT_SUPPORTED;
    }
}

/* In virtual memory management, a reserved range is usable at once, so mapping it has nothing to do. */
int cuMemGetAllocationGranularity(size_t *size) { return *size = GRANULE, SUCCESS; }
int cuMemAddressReserve(void **memory, size_t size) { return allocate(memory, size, GRANULE, DEVICE_MEMORY); }
GIVES_HANDLE(cuMemRetainAllocationHandle)
DOES_NOTHING(cuMemMap)
DOES_NOTHING(cuMemRelease)
DOES_NOTHING(cuMemUnmap)

/* This is CUmemAllocationProp. */
typedef struct {
    int type, handle_types, location_type, location;
    void *for_windows;
    unsigned char compression, for_rdma;
} Properties;

static __thread int last_is_for_rdma;

int cuMemCreate(void **handle, size_t size, const Properties *properties) {
    if (size > room() || (fault("wsl2-export") && properties->handle_types && size >= 4UL << 30)) return OUT_OF_MEMORY;
    last_is_for_rdma = properties->for_rdma;
    return give_handle(handle);
}

int cuMemSetAccess() { return fault("wsl2-rdma") && last_is_for_rdma ? UNKNOWN : mock_status(); }
