/* As in glibc before 2.34, dlsym asks calloc for some room, and can do without it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>

void *dlsym(void *library, const char *name) {
  static void *room;
  if (!room)
    room = calloc(1, 32);
  void *(*real)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5");
  return real(library, name);
}
