// An ALSA control plugin that stands in for a PC's card, with a line out and two HDMI outputs.
// A socket has something plugged in while $TEST_SOCKETS holds a file of its name.
#define PIC
#include <alsa/asoundlib.h>
#include <alsa/control_external.h>

static const struct {
	const char *name, *file;
	int device;
} controls[] = {{"Line Out Jack", "speakers", 0}, {"Mic Jack", ".", 0}, {"ELD", "hdmi0", 3}, {"ELD", "hdmi1", 7}};

enum { COUNT = sizeof controls / sizeof *controls, ELD_SIZE = 32 };

static int plugged(snd_ctl_ext_key_t key) {
	char path[4096];
	snprintf(path, sizeof path, "%s/%s", getenv("TEST_SOCKETS"), controls[key].file);
	return access(path, F_OK) == 0;
}

static int count(snd_ctl_ext_t *ext) { return COUNT; }

static int list(snd_ctl_ext_t *ext, unsigned i, snd_ctl_elem_id_t *id) {
	snd_ctl_elem_id_set_interface(id, controls[i].device ? SND_CTL_ELEM_IFACE_PCM : SND_CTL_ELEM_IFACE_CARD);
	snd_ctl_elem_id_set_name(id, controls[i].name);
	snd_ctl_elem_id_set_device(id, controls[i].device);
	return 0;
}

static snd_ctl_ext_key_t find(snd_ctl_ext_t *ext, const snd_ctl_elem_id_t *id) {
	return snd_ctl_elem_id_get_numid(id) - 1;
}

static int describe(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, int *type, unsigned *access, unsigned *values) {
	*type = controls[key].device ? SND_CTL_ELEM_TYPE_BYTES : SND_CTL_ELEM_TYPE_BOOLEAN;
	*access = SND_CTL_EXT_ACCESS_READ;
	*values = controls[key].device ? ELD_SIZE : 1;
	return 0;
}

static int read_jack(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, long *value) {
	*value = plugged(key);
	return 0;
}

static int read_eld(snd_ctl_ext_t *ext, snd_ctl_ext_key_t key, unsigned char *data, size_t size) {
	if (plugged(key)) memcpy(data, "\x10\x00\x08\x00\x69\x10", 6);
	return 0;
}

static void release(snd_ctl_ext_t *ext) { free(ext); }

SND_CTL_PLUGIN_DEFINE_FUNC(sockets) {
	static const snd_ctl_ext_callback_t callbacks = {
		.close = release, .elem_count = count, .elem_list = list, .find_elem = find,
		.get_attribute = describe, .read_integer = read_jack, .read_bytes = read_eld,
	};
	snd_ctl_ext_t *ext = malloc(sizeof *ext);
	*ext = (snd_ctl_ext_t){.version = SND_CTL_EXT_VERSION, .poll_fd = -1, .callback = &callbacks};
	int status = snd_ctl_ext_create(ext, name, mode);
	*handlep = ext->handle;
	return status;
}
SND_CTL_PLUGIN_SYMBOL(sockets);
