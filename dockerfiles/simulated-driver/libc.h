/* These are the parts of the C library that the simulation calls. The compiler comes with no headers. */
typedef unsigned long size_t;
#define NULL ((void *)0)

char *getenv(const char *name);
int snprintf(char *text, size_t size, const char *format, ...);
int dprintf(int file, const char *format, ...);
long strtol(const char *text, char **end, int base);
char *strrchr(const char *text, int character);
char *strchr(const char *text, int character);
size_t strlen(const char *text);
int strncmp(const char *one, const char *other, size_t size);
int fnmatch(const char *pattern, const char *text, int flags);

void *calloc(size_t count, size_t size);
void free(void *memory);
void *memset(void *memory, int byte, size_t size);
void *memmove(void *target, const void *source, size_t size);
int memcmp(const void *one, const void *other, size_t size);

enum { PAGE = 4096, PROT_READ = 1, PROT_WRITE = 2, PROT_EXEC = 4 };
enum { MAP_PRIVATE = 2, MAP_ANONYMOUS = 0x20, MAP_NORESERVE = 0x4000 };
#define MAP_FAILED ((void *)-1)
void *mmap(void *address, size_t size, int protection, int flags, int file, long offset);
int munmap(void *address, size_t size);
int mprotect(void *address, size_t size, int protection);

enum { O_RDONLY = 0, SEEK_END = 2 };
int open(const char *path, int flags, ...);
int close(int file);
long lseek(int file, long offset, int from);
long readlink(const char *path, char *target, size_t size);

typedef struct { long state[5]; } Mutex;
int pthread_mutex_lock(Mutex *mutex);
int pthread_mutex_unlock(Mutex *mutex);

enum { RTLD_LAZY = 1 };
typedef struct {
    char *base;
    const char *path;
    const void *segments;
    unsigned short segment_count;
    unsigned long loads_so_far;
} LoadedObject;
void *dlopen(const char *path, int flags);
int dl_iterate_phdr(int (*visit)(LoadedObject *object, size_t size, void *data), void *data);
