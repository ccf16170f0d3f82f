// Package host is the operating system's side of the cabinet: the clock, the event log, the service
// manager and the program's version. It uses no SDL.
package host
