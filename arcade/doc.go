// Package arcade is the cabinet and its frame loop, which route each tick to the parts under internal.
//
// It imports no SDL and touches no wall clock or file. Once a tick it takes the
// buttons and leaves a View, which the picture, the sound and the event log all read.
package arcade
