/* This file reads the simulation's settings from the environment. */
#include "simulation.h"

static const char *setting(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value ? value : otherwise;
}

const char *driver_version(void) { return setting("TFMATRIX_SIMULATED_DRIVER", "580.0"); }
int mock_is_on(void) { return *setting("TFMATRIX_SIMULATED_LIBRARIES", "0") == '1'; }

/* A call that asks for work returns this status. */
int mock_status(void) { return mock_is_on() ? SUCCESS : NOT_SUPPORTED; }

/* This tells whether there is a GPU at this place in the list, and gives its capability. */
int listed_gpu(long index, int *major, int *minor) {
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

/* This gives an entry of a list with commas, and all that follows it, or NULL. */
static const char *entry(const char *list, long index) {
    while (list && index--)
        if ((list = strchr(list, ','))) list++;
    return list && *list ? list : NULL;
}

static const char *after(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) ? NULL : text + strlen(start);
}

/* This turns CUDA's number of a GPU into its place in the list, or -1. CUDA_VISIBLE_DEVICES has numbers or UUIDs. */
long place_of(int device) {
    const char *visible = getenv("CUDA_VISIBLE_DEVICES"), *name = entry(visible, device);
    if (!name) return visible ? -1 : device;
    const char *digits = after(name, UUID_START) ?: name;
    return *digits >= '0' && *digits <= '9' ? strtol(digits, NULL, 10) : -1;
}

int visible_gpu(int device, int *major, int *minor) { return listed_gpu(place_of(device), major, minor); }

size_t free_memory(long place) {
    const char *mebibytes = entry(getenv("TFMATRIX_SIMULATED_FREE"), place);
    return mebibytes ? (size_t)strtol(mebibytes, NULL, 10) << 20 : GPU_MEMORY;
}

/* If this fault is on, this gives what follows its name. */
const char *fault(const char *name) { return after(setting("TFMATRIX_SIMULATED_FAULT", ""), name); }
