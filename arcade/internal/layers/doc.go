// Package layers has only a test, which holds the direction of the project's imports.
package layers
