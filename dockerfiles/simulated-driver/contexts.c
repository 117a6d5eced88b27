/* This file gives each GPU one context. TensorFlow before 1.14 makes a context before it looks at a GPU. */
#include "simulation.h"

static __thread void *current;
static char contexts[64];

void *current_context(void) { return current ? current : contexts; }

/* A program may load more CUDA code at any time, so the mock looks for it whenever a thread turns to a GPU. */
int cuCtxSetCurrent(void *context) {
    if (mock_is_on()) redirect_libraries();
    return current = context, SUCCESS;
}

int cuDevicePrimaryCtxRetain(void **context, int device) {
    if (fault("exclusive")) return DEVICE_UNAVAILABLE;
    if (!free_memory(place_of(device))) return OUT_OF_MEMORY;
    return *context = contexts + device % 64, SUCCESS;
}

int cuCtxGetCurrent(void **context) { return *context = current, SUCCESS; }
int cuCtxGetDevice(int *device) { return *device = (char *)current_context() - contexts, SUCCESS; }
int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *active) { return *flags = *active = 0, SUCCESS; }
int cuDevicePrimaryCtxSetFlags(int device, unsigned flags) { return SUCCESS; }
int cuDevicePrimaryCtxSetFlags_v2(int device, unsigned flags) { return SUCCESS; }
int cuDevicePrimaryCtxRelease(int device) { return SUCCESS; }
int cuDevicePrimaryCtxRelease_v2(int device) { return SUCCESS; }
int cuCtxGetStreamPriorityRange(int *least, int *greatest) { return *least = *greatest = 0, mock_status(); }
int cuCtxGetSharedMemConfig(int *config) { return *config = 0, mock_status(); }

DOES_NOTHING(cuCtxEnablePeerAccess)
DOES_NOTHING(cuCtxSetSharedMemConfig)
DOES_NOTHING(cuCtxSynchronize)
