package usb

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"github.com/moby/sys/mountinfo"
	"golang.org/x/sys/unix"
)

const (
	// helperSocket leads to the package's mount-stick, which mounts a stick for as long as it is connected.
	helperSocket = "/run/bitfall-usb/socket"
	// helperTime is the longest that mounting or unmounting may take.
	helperTime = 2 * time.Minute
)

var errNoStick = errors.New("no USB stick was found")

// A Mount is a stick that can be read and written.
type Mount struct {
	Dir string
	// Release returns nil only if all that was written is on the stick.
	Release func() error
}

// Find returns the folder named by BITFALL_STICK, or else a stick from the package's helper or from a desktop.
func Find() (Mount, error) {
	if dir := os.Getenv("BITFALL_STICK"); dir != "" {
		return Folder(dir)
	}
	if conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: helperSocket}); err == nil {
		if mount, err := fromHelper(conn); !errors.Is(err, errNoStick) {
			return mount, err
		}
	}
	mounts, err := mountinfo.GetMounts(nil)
	if err != nil {
		return Mount{}, err
	}
	for _, m := range mounts {
		if isDesktopStick(m) && unix.Access(m.Mountpoint, unix.R_OK) == nil {
			return Folder(m.Mountpoint)
		}
	}
	return Mount{}, errNoStick
}

// Folder is a stick that somebody else has mounted. Each file is synced as it is written, so nothing is left to do.
func Folder(dir string) (Mount, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return Mount{}, errNoStick
	}
	return Mount{Dir: dir, Release: func() error { return nil }}, nil
}

func isDesktopStick(m *mountinfo.Info) bool {
	if !strings.HasPrefix(m.Mountpoint, "/media/") && !strings.HasPrefix(m.Mountpoint, "/run/media/") {
		return false
	}
	device, _ := os.Readlink(fmt.Sprintf("/sys/dev/block/%d:%d", m.Major, m.Minor))
	return strings.Contains(device, "/usb")
}

// fromHelper reads "mounted DIR" or "none". Once this end is shut, the helper unmounts and says "released".
func fromHelper(conn *net.UnixConn) (Mount, error) {
	lines := bufio.NewScanner(conn)
	answer := func() string {
		_ = conn.SetReadDeadline(time.Now().Add(helperTime)) // if this fails, so does the read
		lines.Scan()
		return lines.Text()
	}
	first := answer()
	dir, mounted := strings.CutPrefix(first, "mounted ")
	if !mounted {
		_ = conn.Close()
		if first == "none" {
			return Mount{}, errNoStick
		}
		return Mount{}, errors.New("the stick could not be mounted; see journalctl -u 'bitfall-usb@*'")
	}
	return Mount{Dir: dir, Release: func() error {
		defer func() { _ = conn.Close() }()
		if err := conn.CloseWrite(); err != nil || answer() != "released" {
			return errors.New("the stick was pulled out, or could not be unmounted")
		}
		return nil
	}}, nil
}
