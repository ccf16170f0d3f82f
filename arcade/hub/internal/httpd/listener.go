package httpd

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"
)

const (
	// tlsHandshake is the first byte of every TLS connection, and of no HTTP request.
	tlsHandshake = 0x16
	// So many refused connections at a time are told why, each within refusalTime. Any more are only closed.
	mostRefusals, refusalTime = 64, time.Second
	acceptPause               = 100 * time.Millisecond
)

// listener hands over each connection once its first byte has said whether it is TLS.
type listener struct {
	net.Listener
	secure   *tls.Config
	limits   Limits
	open     *census
	ready    chan net.Conn
	refusing chan struct{}
	closed   chan struct{}
	once     sync.Once
}

func newListener(socket net.Listener, secure *tls.Config, limits Limits) *listener {
	l := &listener{
		Listener: socket, secure: secure, limits: limits, open: newCensus(limits),
		ready: make(chan net.Conn), refusing: make(chan struct{}, mostRefusals), closed: make(chan struct{}),
	}
	go l.run()
	return l
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case c := <-l.ready:
		return c, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() (err error) {
	l.once.Do(func() {
		close(l.closed)
		err = l.Listener.Close()
		l.open.closeAll()
	})
	return err
}

func (l *listener) run() {
	for {
		socket, err := l.Listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // out of descriptors, for now
			time.Sleep(acceptPause)
			continue
		}
		c := &conn{TCPConn: socket.(*net.TCPConn), stall: l.limits.Stall, census: l.open}
		if l.open.add(c) {
			go l.sort(c)
			continue
		}
		select {
		case l.refusing <- struct{}{}:
			go l.refuse(c.TCPConn)
		default:
			_ = socket.Close()
		}
	}
}

func (l *listener) sort(c *conn) {
	first := make([]byte, 1)
	_ = c.SetReadDeadline(time.Now().Add(l.limits.Header)) // fails only if the read will
	if _, err := io.ReadFull(c, first); err != nil {
		_ = c.Close()
		return
	}
	c.unread = first
	var sorted net.Conn = plainConn{c, c}
	if first[0] == tlsHandshake {
		sorted = tls.Server(c, l.secure)
	}
	select {
	case l.ready <- sorted:
	case <-l.closed:
		_ = c.Close()
	}
}

// refuse answers in plain HTTP, since a handshake would cost what the limit is there to save.
func (l *listener) refuse(socket *net.TCPConn) {
	defer func() {
		_ = socket.Close()
		<-l.refusing
	}()
	_ = socket.SetDeadline(time.Now().Add(refusalTime)) // fails only if the read will
	if _, err := socket.Read(make([]byte, 1)); err != nil {
		return
	}
	fmt.Fprintf(socket, "HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\nRetry-After: 5\r\n"+
		"Content-Type: text/plain\r\n\r\ntoo many connections: an address may have %d, and all together %d\n",
		l.limits.PerAddress, l.limits.Connections)
	// To close with the request unread would reset the connection, and lose the answer.
	_ = socket.CloseWrite()
	_, _ = io.CopyN(io.Discard, socket, int64(l.limits.HeaderBytes))
}
