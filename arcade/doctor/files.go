package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/moby/sys/mountinfo"
	"golang.org/x/sys/unix"
)

const (
	megabyte = 1 << 20
	// minimumFree leaves room for a database, its journal and its backup to grow.
	minimumFree = 20 * megabyte

	moveData = "Mount a writable disk partition there, or pass --data-dir a folder on one."
)

func examineConfig(config Config) []result {
	switch {
	case config.Err != nil:
		return []result{fault(config.Err.Error(), "Mend the file, then run: bitfall check")}
	case config.Path == "":
		return []result{ok("No cabinet.toml was found, so the defaults are in use. bitfall init writes one.")}
	}
	return []result{ok(config.Path + " is in use, and valid.")}
}

func examineData(dir string, m machine) []result {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	existing, err := nearestExisting(dir, m)
	results := []result{examineWriting(dir, existing, err, m)}
	if err == nil {
		if resolved, err := m.resolve(existing); err == nil {
			results = append(results, examineSurvival(resolved, m))
		}
		if free, err := m.freeBytes(existing); err == nil {
			results = append(results, examineSpace(free))
		}
	}
	if dir != serviceData && len(glob(m, serviceData)) > 0 {
		results = append(results, note("The service has a user and a data folder of its own.",
			"To examine those: sudo -u bitfall bitfall doctor --config /etc/bitfall/cabinet.toml --data-dir "+serviceData))
	}
	return results
}

func examineDamage(damage Damage) (results []result) {
	if damage.Err != nil {
		results = append(results, fault(damage.Err.Error(), "Copy the folder somewhere safe, then see: bitfall audit"))
	}
	for _, loss := range damage.Losses {
		results = append(results, fault(loss,
			"Compare the books with the coin meter and check the price, then acknowledge it in the operator menu."))
	}
	for _, doubt := range damage.Settings {
		results = append(results, fault(doubt, "See the price in effect with: bitfall check"))
	}
	return results
}

// nearestExisting finds the folder itself, or the one that it would be made in.
func nearestExisting(dir string, m machine) (string, error) {
	for ; ; dir = filepath.Dir(dir) {
		info, err := fs.Stat(m.files(), inRoot(dir))
		switch {
		case err == nil && info.IsDir():
			return dir, nil
		case err == nil:
			return dir, fmt.Errorf("%s is a file", dir)
		case dir == "/":
			return dir, err
		}
		if _, err := fs.ReadLink(m.files(), inRoot(dir)); err == nil {
			return dir, fmt.Errorf("%s is a link that leads nowhere", dir)
		}
	}
}

func examineWriting(dir, existing string, err error, m machine) result {
	if err != nil {
		return fault(fmt.Sprintf("%s cannot be a folder: %v.", dir, err),
			"Move that away, or pass --data-dir another folder.")
	}
	user := m.account().name
	fix := fmt.Sprintf("sudo chown -R %s: %s", user, shellWord(dir))
	if existing != dir {
		fix = fmt.Sprintf("sudo install -d -o %s %s", user, shellWord(dir))
	}
	if dir == serviceData && user != "bitfall" {
		fix = "This is the service's folder, so ask as its user: put sudo -u bitfall before the command."
	}
	switch err := m.access(existing, unix.W_OK|unix.X_OK); {
	case errors.Is(err, unix.EROFS):
		return fault(dir+" is on a read-only file system, so nothing can be saved.", moveData)
	case err != nil:
		return fault(fmt.Sprintf("%s is not writable: %v.", dir, err), fix)
	case existing != dir:
		return ok(dir + " does not exist yet, and can be made.")
	}
	entries, _ := fs.ReadDir(m.files(), inRoot(dir))
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); entry.Type().IsRegular() && m.access(path, readWrite) != nil {
			return fault(path+" is not writable. A run under sudo can cause that.", fix)
		}
	}
	return ok(dir + " is writable.")
}

func examineSpace(free uint64) result {
	text := fmt.Sprintf("%d MB are free.", free/megabyte)
	if free < minimumFree {
		return fault("Only "+text, "Make room on that disk. Old logs go with: sudo journalctl --vacuum-size=20M")
	}
	return ok(text)
}

func examineSurvival(path string, m machine) result {
	mounts, err := m.mounts()
	mount := mountOf(path, mounts)
	if err != nil || mount == nil {
		return note("Cannot tell whether it survives a reboot: the mounts cannot be read.", "Mount /proc.")
	}
	where := fmt.Sprintf("It is on %s (%s)", mount.Mountpoint, mount.FSType)
	const loss = ": credits, books and scores are lost at every reboot."
	switch {
	case inMemory(mount):
		return fault(where+", in memory"+loss, moveData)
	case isOverlay(mount):
		// An overlay is as lasting as its upper layer, which is often mounted out of sight.
		upper := mountOf(option(mount, "upperdir"), mounts)
		if upper != nil && inMemory(upper) {
			return fault(where+", which keeps its changes in memory"+loss, moveData)
		}
		if upper == nil || isOverlay(upper) {
			return fault(where+", whose changes may not survive a reboot.", moveData)
		}
	case within(path, "/tmp"):
		return note(where+", but many systems empty /tmp at a reboot.", "Pass --data-dir a folder outside /tmp.")
	case mount.FSType == "vfat" || mount.FSType == "exfat":
		return note(where+". It survives a reboot, but a power cut can damage this file system.",
			"Pass --data-dir a folder on ext4.")
	}
	return ok(where + ", and survives a reboot.")
}

func inMemory(mount *mountinfo.Info) bool {
	switch mount.FSType {
	case "tmpfs", "ramfs", "devtmpfs", "rootfs":
		return true
	}
	return strings.HasPrefix(mount.Source, "/dev/zram") || strings.HasPrefix(mount.Source, "/dev/ram")
}

func isOverlay(mount *mountinfo.Info) bool {
	return strings.Contains(mount.FSType, "overlay") || mount.FSType == "aufs"
}

// mountOf finds the deepest mount that holds path; of several in one place, the last hides the others.
func mountOf(path string, mounts []*mountinfo.Info) *mountinfo.Info {
	var found *mountinfo.Info
	for _, mount := range mounts {
		if within(path, mount.Mountpoint) && (found == nil || len(mount.Mountpoint) >= len(found.Mountpoint)) {
			found = mount
		}
	}
	return found
}

func within(path, folder string) bool {
	return path != "" && strings.HasPrefix(path+"/", strings.TrimSuffix(folder, "/")+"/")
}

func option(mount *mountinfo.Info, name string) string {
	for option := range strings.SplitSeq(mount.VFSOptions, ",") {
		if value, found := strings.CutPrefix(option, name+"="); found {
			return value
		}
	}
	return ""
}

func examineClock(doubt string) []result {
	if doubt == "" {
		return nil
	}
	return []result{note(doubt, "Choose CLOCK in the operator menu. Free-play hours are off until then.")}
}
