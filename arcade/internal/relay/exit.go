package relay

/*
#include <stdlib.h>
#include <unistd.h>

// A C library may print why it gives up and call exit, as Xlib does when its server goes. This leaves the relay the
// time to pass that on. Go's own exit runs no such handler.
static void linger(void) { usleep(200 * 1000); }

__attribute__((constructor)) static void linger_at_exit(void) { atexit(linger); }
*/
import "C"
