package doctor

import (
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/moby/sys/mountinfo"
	"golang.org/x/sys/unix"
)

// machine is everything that the doctor asks of the operating system. Paths are absolute.
type machine interface {
	// files is the root folder.
	files() fs.FS
	// access says why this process may not use a file in the ways that unix.R_OK and its kin name.
	access(path string, ways uint32) error
	// resolve follows symbolic links.
	resolve(path string) (string, error)
	groupOf(path string) string
	freeBytes(path string) (uint64, error)
	mounts() ([]*mountinfo.Info, error)
	account() account
}

// account is the user who runs the doctor.
type account struct {
	name string
	// groups are those in the user database, which a login from before a change does not have.
	groups []string
}

func glob(m machine, patterns ...string) []string {
	var paths []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(m.files(), pattern[1:]) // The only error is a malformed pattern.
		for _, match := range matches {
			paths = append(paths, "/"+match)
		}
	}
	return paths
}

// inRoot is the name of an absolute path within machine.files.
func inRoot(path string) string { return filepath.Join(".", path) }

type thisMachine struct{}

func (thisMachine) files() fs.FS { return os.DirFS("/") }

func (thisMachine) access(path string, ways uint32) error { return unix.Access(path, ways) }

func (thisMachine) resolve(path string) (string, error) { return filepath.EvalSymlinks(path) }

func (thisMachine) mounts() ([]*mountinfo.Info, error) { return mountinfo.GetMounts(nil) }

func (thisMachine) groupOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return groupName(strconv.Itoa(int(info.Sys().(*syscall.Stat_t).Gid)))
}

func (thisMachine) freeBytes(path string) (uint64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(path, &disk)
	return disk.Bavail * uint64(disk.Bsize), err
}

func (thisMachine) account() account {
	current, err := user.Current()
	if err != nil {
		return account{name: strconv.Itoa(os.Getuid())}
	}
	found := account{name: current.Username}
	ids, _ := current.GroupIds() // Without them a fix is less exact, and no worse.
	for _, id := range ids {
		found.groups = append(found.groups, groupName(id))
	}
	return found
}

func groupName(id string) string {
	if group, err := user.LookupGroupId(id); err == nil {
		return group.Name
	}
	return id
}
