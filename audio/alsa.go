package audio

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>

typedef void Handler(const char *file, int line, const char *function, int error, const char *format, ...);

static void ignore(const char *file, int line, const char *function, int error, const char *format, ...) {}

// The library is never unloaded, or it would forget the handler whenever SDL let go of it.
static void prepare_alsa(void) {
	void *alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_NODELETE);
	if (!alsa) return;
	int (*set_handler)(Handler *) = dlsym(alsa, "snd_lib_error_set_handler");
	int (*forget_config)(void) = dlsym(alsa, "snd_config_update_free_global");
	if (set_handler) set_handler(ignore);
	if (forget_config) forget_config();
	dlclose(alsa);
}
*/
import "C"

// prepareALSA stops ALSA printing several lines at each failed attempt, and makes it read its
// configuration again, since that depends on the cards present. Call it while no driver is running.
func prepareALSA() { C.prepare_alsa() }
