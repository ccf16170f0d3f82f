package canvas

// Rehearse is WarmUp, under its first name.
func (c *Canvas) Rehearse(draw func()) { c.WarmUp(draw) }

// Baking is WarmingUp, under its first name.
func (c *Canvas) Baking() bool { return c.WarmingUp() }

// LateBakes is LateSprites, under its first name.
func (c *Canvas) LateBakes() int { return c.LateSprites() }
