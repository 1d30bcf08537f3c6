/* Preloaded, this shows RPi.GPIO the files under $MODEL_ROOT in place of a Pi's own.
   The machine's real /dev/mem is never reached. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *moved(const char *path, char *buffer) {
    if (strcmp(path, "/dev/gpiomem") && strcmp(path, "/dev/mem") &&
        strncmp(path, "/proc/device-tree", strlen("/proc/device-tree")))
        return path;
    snprintf(buffer, PATH_MAX, "%s%s", getenv("MODEL_ROOT"), path);
    return buffer;
}

#define OPEN(name)                                                    \
    int name(const char *path, int flags, ...) {                      \
        char buffer[PATH_MAX];                                        \
        va_list rest;                                                 \
        va_start(rest, flags);                                        \
        int mode = va_arg(rest, int);                                 \
        va_end(rest);                                                 \
        int (*real)(const char *, int, ...) = dlsym(RTLD_NEXT, #name); \
        return real(moved(path, buffer), flags, mode);                \
    }

#define FOPEN(name)                                                        \
    FILE *name(const char *path, const char *mode) {                       \
        char buffer[PATH_MAX];                                             \
        FILE *(*real)(const char *, const char *) = dlsym(RTLD_NEXT, #name); \
        return real(moved(path, buffer), mode);                            \
    }

OPEN(open)
OPEN(open64)
FOPEN(fopen)
FOPEN(fopen64)
