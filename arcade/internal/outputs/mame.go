package outputs

import (
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"bitfall/arcade/internal/model"
)

// MAME's protocol is in its src/osd/modules/output/network.cpp: "name = value" and a carriage return, over TCP.
const (
	greeting = "mame_start = bitfall\r"
	farewell = "mame_stop = 1\r"

	maxReaders = 16
	// maxBacklog is how many lines may wait for a reader, beyond what the kernel holds, before it is dropped.
	maxBacklog = 256
	// farewellTime is how long the readers have to take their last lines.
	farewellTime = 200 * time.Millisecond
)

// A mameServer tells lighting programs of each change. It never waits for one.
type mameServer struct {
	listener net.Listener
	writers  sync.WaitGroup

	mu     sync.Mutex
	values [model.Outputs]bool
	// readers is nil once the server is closed.
	readers map[net.Conn]chan string
}

func listenAsMAME(port int) (*mameServer, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return nil, err
	}
	s := &mameServer{listener: listener, readers: map[net.Conn]chan string{}}
	go s.accept()
	return s, nil
}

func line(output model.Output, on bool) string {
	if on {
		return fmt.Sprintf("%s = 1\r", output)
	}
	return fmt.Sprintf("%s = 0\r", output)
}

func (s *mameServer) accept() {
	for {
		conn, err := s.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(lookTime) // out of descriptors, perhaps
		default:
			s.admit(conn)
		}
	}
}

func (s *mameServer) admit(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.readers == nil || len(s.readers) >= maxReaders {
		_ = conn.Close()
		return
	}
	lines := make(chan string, maxBacklog)
	s.readers[conn] = lines
	lines <- greeting
	for output := range model.Outputs {
		lines <- line(output, s.values[output])
	}
	s.writers.Go(func() {
		for line := range lines {
			if _, err := io.WriteString(conn, line); err != nil {
				break
			}
		}
		_ = conn.Close()
	})
	// MAME lets a reader pause the game. A paid cabinet takes no orders.
	go func() {
		_, _ = io.Copy(io.Discard, conn)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.drop(conn)
	}()
}

// drop needs the lock.
func (s *mameServer) drop(conn net.Conn) {
	if lines, present := s.readers[conn]; present {
		_ = conn.SetWriteDeadline(time.Now().Add(farewellTime)) // it fails only once closed
		close(lines)
		delete(s.readers, conn)
	}
}

// send needs the lock.
func (s *mameServer) send(line string) {
	for conn, lines := range s.readers {
		select {
		case lines <- line:
		default:
			s.drop(conn)
		}
	}
}

func (s *mameServer) set(output model.Output, on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.values[output] != on {
		s.values[output] = on
		s.send(line(output, on))
	}
}

func (s *mameServer) close() {
	_ = s.listener.Close()
	s.mu.Lock()
	s.send(farewell)
	for conn := range s.readers {
		s.drop(conn)
	}
	s.readers = nil
	s.mu.Unlock()
	s.writers.Wait()
}
