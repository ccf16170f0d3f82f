package httpd

import (
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// piece is how many bytes a client must take within each Limits.Stall.
const piece = 32 << 10

// conn gives up on a client that stops reading. An answer as a whole has no time limit, since the TV's never ends.
type conn struct {
	*net.TCPConn
	census *census
	stall  time.Duration
	// unread is the byte by which the connection was sorted.
	unread []byte
	// deadline is any that the server or a handler has set for writing.
	deadline atomic.Pointer[time.Time]
}

// plainConn hides the socket's ReadFrom, by which net/http would write around conn's deadlines.
type plainConn struct {
	net.Conn
	halfCloser
}

type halfCloser interface{ CloseWrite() error }

func (c *conn) Read(into []byte) (int, error) {
	if n := copy(into, c.unread); n > 0 {
		c.unread = nil
		return n, nil
	}
	return c.TCPConn.Read(into)
}

func (c *conn) Write(data []byte) (written int, err error) {
	for part := range slices.Chunk(data, piece) {
		deadline := time.Now().Add(c.stall)
		if set := c.deadline.Load(); set != nil && !set.IsZero() && set.Before(deadline) {
			deadline = *set
		}
		_ = c.TCPConn.SetWriteDeadline(deadline) // fails only if the write will
		n, err := c.TCPConn.Write(part)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (c *conn) SetWriteDeadline(t time.Time) error {
	c.deadline.Store(&t)
	return c.TCPConn.SetWriteDeadline(t)
}

func (c *conn) SetDeadline(t time.Time) error {
	c.deadline.Store(&t)
	return c.TCPConn.SetDeadline(t)
}

func (c *conn) Close() error {
	c.census.remove(c)
	return c.TCPConn.Close()
}

func (c *conn) address() netip.Addr {
	return c.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap()
}

// census knows the open connections of each address, oldest first.
type census struct {
	limits Limits
	mutex  sync.Mutex
	open   map[netip.Addr][]*conn
	// guests counts all but this machine's.
	guests int
}

func newCensus(limits Limits) *census { return &census{limits: limits, open: map[netip.Addr][]*conn{}} }

func thisMachine(address netip.Addr) bool {
	return address == netip.IPv6Loopback() || address == netip.AddrFrom4([4]byte{127, 0, 0, 1})
}

// add reports whether there is room. In a full house the address that holds most makes way for one that holds
// fewer, so that a guest with several addresses cannot shut out the TV or the operator.
func (s *census) add(c *conn) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	from := c.address()
	held := len(s.open[from])
	if thisMachine(from) {
		if held >= s.limits.Connections {
			return false
		}
	} else {
		if held >= s.limits.PerAddress || s.guests >= s.limits.Connections && !s.evictAbove(held+1) {
			return false
		}
		s.guests++
	}
	s.open[from] = append(s.open[from], c)
	return true
}

func (s *census) evictAbove(held int) bool {
	var most []*conn
	for address, conns := range s.open {
		if len(conns) > max(len(most), held) && !thisMachine(address) {
			most = conns
		}
	}
	if most == nil {
		return false
	}
	_ = most[0].TCPConn.Close()
	s.forget(most[0])
	return true
}

func (s *census) remove(c *conn) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.forget(c)
}

func (s *census) forget(c *conn) {
	from := c.address()
	i := slices.Index(s.open[from], c)
	if i < 0 {
		return
	}
	if s.open[from] = slices.Delete(s.open[from], i, i+1); len(s.open[from]) == 0 {
		delete(s.open, from)
	}
	if !thisMachine(from) {
		s.guests--
	}
}

func (s *census) closeAll() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, conns := range s.open {
		for _, c := range conns {
			_ = c.TCPConn.Close()
		}
	}
}
