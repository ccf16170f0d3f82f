package input

// DefaultControls lets a test compare the table with the built-in config, which imports this package.
func DefaultControls(a Action) []string { return defaultControls(a) }
