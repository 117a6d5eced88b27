/* This file turns the CUDA libraries into mocks, in the memory of one process. No file is changed.
 *
 * The image's real libraries are loaded, and each function of their interfaces then starts with a jump to its
 * replacement. That serves a TensorFlow that links them, one that opens them, and one that holds its own copy of the
 * runtime. It needs no list of their functions or versions, and a library that is missing or broken stays so.
 */
#include "simulation.h"

static const char *const LIBRARIES[] = {
    "cudart", "cublas", "cublasLt", "cudnn", "cufft", "curand", "cusolver", "cusparse", "nccl", NULL,
};

static const char *const INTERFACES[] = {
    "cuda[A-Z]*", "cublas[A-Z]*", "cudnn[A-Z]*", "cufft[A-Z]*", "curand[A-Z]*", "cusolver[A-Z]*", "cusparse[A-Z]*",
    "nccl[A-Z]*", "__cuda*CallConfiguration", "__cudaGetKernel", "__cudaLaunchKernel*", NULL,
};

static int succeed(void) { return SUCCESS; }

/* These come after each library's own list. The real functions that tell a version or name an error need no GPU. */
static const Replacement OTHERS[] = {
    {"*Get*Version", NULL},
    {"*GetProperty", NULL},
    {"*GetErrorName", NULL},
    {"*GetErrorString", NULL},
    {"*GetStatusName", NULL},
    {"*GetStatusString", NULL},
    {"*Create*", give_handle},
    {"*", succeed},
    {},
};

static int is_in_interface(const char *name) {
    if (name[0] == '_' && name[1] != '_') return 0; /* This spares a million C++ names the patterns. */
    if (strrchr(name, '.')) return 0; /* The compiler has split this part off a function. */
    for (const char *const *pattern = INTERFACES; *pattern; pattern++)
        if (!fnmatch(*pattern, name, 0)) return 1;
    return 0;
}

static void *replacement_for(const char *name) {
    const Replacement *lists[] = {RUNTIME, CUDNN_RNN, CUDNN, MATH, NCCL, OTHERS, NULL};
    /* From CUDA 12, the file's name has no minor version, and the real function needs no driver. */
    if (!fnmatch("cudaRuntimeGetVersion", name, 0) && !runtime_version_in_name()) return NULL;
    for (const Replacement **list = lists; *list; list++)
        for (const Replacement *each = *list; each->pattern; each++)
            if (!fnmatch(each->pattern, name, 0)) return each->function;
    return NULL;
}

static void redirect(const char *name, char *code, size_t size) {
    note_kernel(name, code);
    void *function = is_in_interface(name) ? replacement_for(name) : NULL;
    struct __attribute__((packed)) {
        unsigned char load_rax[2];
        void *address;
        unsigned char jump_to_rax[2];
    } jump = {{0x48, 0xb8}, function, {0xff, 0xe0}};
    /* A shorter function has room for the jump only if it is padded to the usual 16 bytes. */
    if (!function || (size < sizeof jump && (size_t)code % 16) || !memcmp(code, &jump, sizeof jump)) return;

    char *page = code - (size_t)code % PAGE;
    size_t length = code + sizeof jump - page;
    if (mprotect(page, length, PROT_READ | PROT_WRITE | PROT_EXEC)) {
        dprintf(2, "The simulated driver cannot replace %s, because this system lets no code be changed.\n", name);
        return;
    }
    memmove(code, &jump, sizeof jump);
    mprotect(page, length, PROT_READ | PROT_EXEC);
}

typedef struct Seen {
    const void *segments;
    struct Seen *next;
} Seen;

static Seen *seen;
static unsigned long loads_seen;

static int redirect_object(LoadedObject *object, size_t size, void *loads_now) {
    *(unsigned long *)loads_now = object->loads_so_far;
    if (object->loads_so_far == loads_seen) return 1; /* Nothing has been loaded since the last visit. */
    for (Seen *each = seen; each; each = each->next)
        if (each->segments == object->segments) return 0;
    Seen *latest = calloc(1, sizeof(Seen));
    *latest = (Seen){object->segments, seen};
    seen = latest;
    each_function(object, redirect);
    return 0;
}

void redirect_libraries(void) {
    static Mutex mutex;
    unsigned long loads_now;
    pthread_mutex_lock(&mutex);
    dl_iterate_phdr(redirect_object, &loads_now);
    loads_seen = loads_now;
    pthread_mutex_unlock(&mutex);
}

/* TensorFlow opens most of these only when it first calls them. It then gets the copies that are loaded here. */
void open_libraries(void) {
    char path[64];
    for (const char *const *name = LIBRARIES; *name; name++) {
        snprintf(path, sizeof path, "/usr/local/cuda/lib64/lib%s.so", *name);
        dlopen(path, RTLD_LAZY);
    }
    redirect_libraries();
}
