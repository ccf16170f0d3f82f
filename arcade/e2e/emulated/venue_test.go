package emulated

import (
	"fmt"
	"testing"
)

// joinOwnHub follows the manual, with both services as their packages confine them.
func (c *cabinet) joinOwnHub(t *testing.T) {
	const coinsAtTheHub = `bitfall-hub audit --json | sed -n 's/.*"coins": *\([0-9]*\).*/\1/p'`
	c.powerOnAndInstall(t, fromMake(t, "BITFALL_HUB_PACKAGE", "test-vm"))
	c.await(t, "systemctl is-active bitfall-hub", "active")
	c.awaitStatus(t, "Waiting for a player")
	before := c.books(t)
	c.shell(t, `bitfall join "$(bitfall-hub invite | tail -n 1 | sed 's/.* //')" --data-dir /var/lib/bitfall && sync`)
	c.insertCoin(t)
	c.await(t, coinsAtTheHub, fmt.Sprint(before.Coins+1))

	c.powerOn(t, monitors{true, false})
	c.awaitStatus(t, "Waiting for a player")
	c.insertCoin(t)
	c.await(t, coinsAtTheHub, fmt.Sprint(before.Coins+2))
}
