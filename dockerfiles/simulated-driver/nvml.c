/* This file is NVML. A handle is a GPU's place in the list, plus one. */
#include "simulation.h"

enum { NVML_INVALID_ARGUMENT = 2, NVML_NOT_SUPPORTED = 3, NVML_GPU_IS_LOST = 15 };
enum { NVML_UNSIGNED_INT = 1 };

int nvmlInit_v2(void) { return SUCCESS; }
int nvmlInitWithFlags(unsigned flags) { return SUCCESS; }
int nvmlShutdown(void) { return SUCCESS; }
const char *nvmlErrorString(int error) { return "the simulated driver cannot do this"; }

int nvmlDeviceGetHandleByIndex_v2(unsigned index, long *handle) {
    if (fault("lost=") && strtol(fault("lost="), NULL, 10) == index) return NVML_GPU_IS_LOST;
    return *handle = index + 1, SUCCESS;
}

int nvmlDeviceGetName(long handle, char *name, unsigned size) {
    return snprintf(name, size, fault("wsl2-name") ? "\xf8\x95\xa0\x81" : GPU_NAME), SUCCESS;
}

int nvmlDeviceGetUUID(long handle, char *uuid, unsigned size) {
    return snprintf(uuid, size, UUID_START "%012ld", handle - 1), SUCCESS;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *id, long *handle) {
    const char *device = strrchr(id, ':');
    if (!device) return NVML_INVALID_ARGUMENT;
    return *handle = strtol(device + 1, NULL, 16) + 1, SUCCESS;
}

int nvmlSystemGetDriverVersion(char *version, unsigned size) {
    return snprintf(version, size, "%s", driver_version()), SUCCESS;
}

int nvmlDeviceGetCount_v2(unsigned *count) {
    int major, minor;
    for (*count = 0; listed_gpu(*count, &major, &minor);) ++*count;
    return SUCCESS;
}

int nvmlDeviceGetMemoryInfo(long handle, size_t *memory) {
    memory[0] = GPU_MEMORY, memory[1] = free_memory(handle - 1); /* total and free */
    return memory[2] = memory[0] - memory[1], SUCCESS;           /* used */
}

int nvmlDeviceGetCudaComputeCapability(long handle, int *major, int *minor) {
    return listed_gpu(handle - 1, major, minor) ? SUCCESS : NVML_INVALID_ARGUMENT;
}

/* XLA asks how the GPU is connected. It has PCI Express and no NVLink. */
int nvmlDeviceGetCurrPcieLinkGeneration(long handle, unsigned *generation) { return *generation = 4, SUCCESS; }
int nvmlDeviceGetCurrPcieLinkWidth(long handle, unsigned *lanes) { return *lanes = 16, SUCCESS; }
int nvmlDeviceGetNvLinkState() { return NVML_NOT_SUPPORTED; }
int nvmlDeviceGetNvLinkCapability() { return NVML_NOT_SUPPORTED; }
int nvmlDeviceGetGpuFabricInfoV() { return NVML_NOT_SUPPORTED; }

/* This is nvmlFieldValue_t. XLA asks for the number of NVLinks in this way, and every field is 0. */
typedef struct {
    unsigned field, scope;
    long time, latency;
    int type, status;
    long value;
} Field;

int nvmlDeviceGetFieldValues(long handle, int count, Field *fields) {
    for (Field *each = fields; each < fields + count; each++)
        *each = (Field){.field = each->field, .scope = each->scope, .type = NVML_UNSIGNED_INT};
    return SUCCESS;
}
