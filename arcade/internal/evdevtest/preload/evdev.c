// Preloaded into a test, this shows SDL a folder of FIFOs as /dev/input, and answers their evdev ioctls.
// Under $MOCK_EVDEV, input/eventN is a node, and eventN/ holds one file for each ioctl, named by its number.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <linux/fcntl.h>
#include <linux/ioctl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

// redirect returns the mocked path, kept in room, or the path itself if it is not under /dev/input.
static const char *redirect(const char *path, char *room) {
	const char *root = getenv("MOCK_EVDEV");
	if (root == NULL || strncmp(path, "/dev/input", strlen("/dev/input")) != 0) {
		return path;
	}
	snprintf(room, PATH_MAX, "%s%s", root, path + strlen("/dev"));
	return room;
}

// load reads one of a node's files, and returns its length, or -1 if there is none.
static int load(const char *node, const char *name, void *into, size_t size) {
	char path[PATH_MAX];
	snprintf(path, sizeof path, "%s%s/%s", getenv("MOCK_EVDEV"), strrchr(node, '/'), name);
	FILE *file = fopen(path, "r");
	if (file == NULL) {
		return -1;
	}
	memset(into, 0, size);
	int length = fread(into, 1, size, file);
	fclose(file);
	return length;
}

// note_opener adds the calling thread's id to the node's list of those that opened it.
static void note_opener(const char *node) {
	char path[PATH_MAX];
	snprintf(path, sizeof path, "%s%s/openers", getenv("MOCK_EVDEV"), strrchr(node, '/'));
	FILE *file = fopen(path, "a");
	if (file != NULL) {
		fprintf(file, "%d\n", gettid());
		fclose(file);
	}
}

#define MOCK_OPEN(name) \
	int name(const char *path, int flags, ...) { \
		char room[PATH_MAX]; \
		va_list rest; \
		va_start(rest, flags); \
		int mode = va_arg(rest, int); \
		va_end(rest); \
		uint32_t micros; \
		const char *target = redirect(path, room); \
		if (target != path && load(path, "delay", &micros, sizeof micros) > 0) { \
			note_opener(path); \
			usleep(micros); \
		} \
		return REAL(name)(target, flags, mode); \
	}
MOCK_OPEN(open)
MOCK_OPEN(open64)

// SDL tells nodes apart by their device numbers, which FIFOs lack.
#define MOCK_STAT(name) \
	int name(const char *path, struct name *info) { \
		char room[PATH_MAX]; \
		const char *target = redirect(path, room); \
		int result = REAL(name)(target, info); \
		if (result == 0 && target != path) { \
			info->st_rdev = info->st_ino; \
		} \
		return result; \
	}
MOCK_STAT(stat)
MOCK_STAT(stat64)

#define MOCK_SCANDIR(name) \
	int name(const char *path, void *list, void *filter, void *compare) { \
		char room[PATH_MAX]; \
		return REAL(name)(redirect(path, room), list, filter, compare); \
	}
MOCK_SCANDIR(scandir)
MOCK_SCANDIR(scandir64)

int inotify_add_watch(int fd, const char *path, uint32_t mask) {
	char room[PATH_MAX];
	return REAL(inotify_add_watch)(fd, redirect(path, room), mask);
}

int ioctl(int fd, unsigned long request, ...) {
	va_list rest;
	va_start(rest, request);
	void *argument = va_arg(rest, void *);
	va_end(rest);

	char link[64], node[PATH_MAX] = "", number[8];
	const char *root = getenv("MOCK_EVDEV");
	snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
	if (_IOC_TYPE(request) != 'E' || root == NULL || readlink(link, node, sizeof node - 1) < 0 ||
		strncmp(node, root, strlen(root)) != 0) {
		return REAL(ioctl)(fd, request, argument);
	}
	snprintf(number, sizeof number, "%02x", (unsigned)_IOC_NR(request));
	int length = _IOC_DIR(request) == _IOC_READ ? load(node, number, argument, _IOC_SIZE(request)) : -1;
	if (length < 0) {
		errno = EINVAL;
	}
	return length;
}
