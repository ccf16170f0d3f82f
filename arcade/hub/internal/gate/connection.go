package gate

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strconv"
	"time"

	"golang.org/x/time/rate"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

const (
	handshakeTimeout = 5 * time.Second
	// strangerLife is how long a connection that is no member's may last.
	strangerLife = time.Minute
	// maxLine bounds a line of the protocol, and bufferSize is all that a connection holds of what passes through.
	maxLine, bufferSize = 1024, 2048
	acceptPause         = 100 * time.Millisecond
)

// An allowance is what one connection may send. Beyond its rates it is read more slowly, and loses nothing.
type allowance struct {
	maxMessage      int
	messages, bytes *rate.Limiter
}

func allowanceOf(member bool) allowance {
	if member {
		return allowance{wire.MaxMessage, rate.NewLimiter(1000, 2000), rate.NewLimiter(8<<20, 8<<20)}
	}
	return allowance{1 << 10, rate.NewLimiter(10, 20), rate.NewLimiter(rate.Inf, 0)}
}

// A breach of the protocol or its limits is told to the caller as it is cut off.
type breach string

func (b breach) Error() string { return string(b) }

// accept takes the connections itself, since the NATS server limits neither an address nor a rate.
func (g *Gate) accept(secure *tls.Config) {
	for g.ctx.Err() == nil {
		conn, err := g.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // as when the process has no descriptor left
			time.Sleep(acceptPause)
			continue
		}
		from, _ := netip.ParseAddrPort(conn.RemoteAddr().String()) // a TCP address always parses
		c := &caller{conn: conn, address: from.Addr().Unmap()}
		if !g.callers.add(c) {
			_ = conn.Close()
			continue
		}
		g.serving.Go(func() {
			secured := tls.Server(conn, secure)
			if fault, ok := errors.AsType[breach](g.serve(c, secured)); ok {
				_ = conn.SetDeadline(time.Now().Add(time.Second))
				_, _ = fmt.Fprintf(secured, "-ERR '%s'\r\n", fault)
			}
			g.callers.remove(c)
			_ = conn.Close()
		})
	}
}

func (g *Gate) serve(c *caller, conn *tls.Conn) error {
	_ = conn.SetDeadline(time.Now().Add(handshakeTimeout)) // each fails only on a connection that has closed
	if err := conn.HandshakeContext(g.ctx); err != nil {
		return err
	}
	if !g.callers.identify(c, wire.CabinetID(bus.PeerOf(new(conn.ConnectionState())))) {
		return breach(fmt.Sprintf("a cabinet may have %d connections", maxPerCabinet))
	}
	from := bufio.NewReaderSize(conn, maxLine)
	if err := greet(conn, from); err != nil {
		return err
	}
	// This follows identify, so a removal either is seen here or finds the connection.
	member := c.id == g.owner || g.admitted(c.id)
	if member {
		g.callers.trust(c)
		_ = conn.SetDeadline(time.Time{})
	} else {
		_ = conn.SetDeadline(time.Now().Add(strangerLife))
	}
	inner, err := g.introduce(c.id)
	if err != nil {
		return err
	}
	defer func() { _ = inner.Close() }()
	g.serving.Go(func() {
		// The server cuts off a cabinet that is silent or does not read, and this passes that on.
		if _, err := io.CopyBuffer(patient{conn}, inner, make([]byte, bufferSize)); !errors.Is(err, io.ErrClosedPipe) {
			_ = c.conn.Close()
			_ = inner.Close()
		}
	})
	return forward(g.ctx, bufio.NewWriterSize(inner, bufferSize), from, allowanceOf(member))
}

// patient gives up on a reader that takes nothing for a while.
type patient struct{ conn net.Conn }

func (p patient) Write(data []byte) (int, error) {
	_ = p.conn.SetWriteDeadline(time.Now().Add(stallTimeout))
	return p.conn.Write(data)
}

// greet takes the caller's CONNECT, and uses none of it.
func greet(to io.Writer, from *bufio.Reader) error {
	const info = `INFO {"server_id":"bitfall","proto":1,"tls_required":true,"headers":true,"max_payload":%d}` + "\r\n"
	if _, err := fmt.Fprintf(to, info, wire.MaxMessage); err != nil {
		return err
	}
	line, err := readLine(from)
	if err == nil && !bytes.HasPrefix(line, []byte("CONNECT ")) {
		return breach("CONNECT comes first")
	}
	return err
}

// introduce connects to the server in a cabinet's name.
func (g *Gate) introduce(id wire.CabinetID) (net.Conn, error) {
	inner, err := g.front.InProcessConn()
	if err != nil {
		return nil, err
	}
	// The server sends nothing after its INFO until it has had the CONNECT.
	if _, err = bufio.NewReaderSize(inner, maxLine).ReadString('\n'); err == nil {
		const connect = `CONNECT {"user":%q,"auth_token":%q,"verbose":false,"headers":true,"no_responders":true}` + "\r\n"
		_, err = fmt.Fprintf(inner, connect, id, g.token)
	}
	if err != nil {
		return nil, errors.Join(err, inner.Close())
	}
	return inner, nil
}

func readLine(from *bufio.Reader) ([]byte, error) {
	line, err := from.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		return nil, breach(fmt.Sprintf("a line may have %d bytes", maxLine))
	}
	return line, err
}

// forward passes on the few operations that a cabinet needs, within its allowance.
func forward(ctx context.Context, to *bufio.Writer, from *bufio.Reader, a allowance) error {
	for {
		line, err := readLine(from)
		if err != nil {
			return err
		}
		body, err := bodyAfter(line, a.maxMessage)
		if err != nil {
			return err
		}
		if err := errors.Join(a.messages.Wait(ctx), a.bytes.WaitN(ctx, body)); err != nil {
			return err
		}
		_, _ = to.Write(line) // Flush reports any failure
		if _, err := io.CopyN(to, from, int64(body)); err != nil {
			return err
		}
		if err := to.Flush(); err != nil {
			return err
		}
	}
}

// bodyAfter is how many bytes follow a line as part of its operation.
func bodyAfter(line []byte, limit int) (int, error) {
	line, whole := bytes.CutSuffix(line, []byte("\r\n"))
	operation, _, _ := bytes.Cut(line, []byte(" "))
	// The server must read each line as it is read here.
	if !whole || bytes.ContainsAny(line, "\r\t") {
		return 0, breach("a line is malformed")
	}
	switch string(operation) {
	case "PING", "PONG", "SUB", "UNSUB":
		return 0, nil
	case "PUB":
		size, err := strconv.ParseUint(string(line[bytes.LastIndexByte(line, ' ')+1:]), 10, 31)
		if err != nil || int(size) > limit {
			return 0, breach(fmt.Sprintf("a message may have %d bytes", limit))
		}
		return int(size) + len("\r\n"), nil
	}
	return 0, breach("a cabinet may send only PUB, SUB, UNSUB, PING and PONG")
}
