package cli

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/spf13/cobra"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

func (a *app) auditCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{Use: "audit", Short: "Print each cabinet's lifetime takings and state", Args: noArguments}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		all, err := books.Audit(cmd.Context(), a.dir)
		if err != nil {
			return err
		} else if asJSON {
			return a.printAuditJSON(all)
		}
		return a.printAudit(all)
	}
	return cmd
}

type auditedCabinet struct {
	ID    wire.CabinetID `json:"id"`
	Name  string         `json:"name"`
	Coins int64          `json:"coins"`
	// Money is in each currency's smallest unit.
	Money     map[string]int64 `json:"money"`
	Games     int64            `json:"games"`
	Online    bool             `json:"online"`
	Simulated bool             `json:"simulated"`
	Removed   bool             `json:"removed"`
	Version   string           `json:"version"`
	Warnings  []string         `json:"warnings"`
	Notices   []auditedNotice  `json:"notices"`
}

type auditedNotice struct {
	Kind    cabinets.NoticeKind `json:"kind"`
	Other   wire.CabinetID      `json:"other,omitempty"`
	Message string              `json:"message"`
}

func (a *app) printAuditJSON(all []books.Audited) error {
	list := []auditedCabinet{}
	for _, c := range all {
		row := auditedCabinet{
			ID: c.ID, Name: c.Name, Coins: c.Coins, Money: map[string]int64{}, Games: c.Games, Online: c.Online,
			Simulated: c.Simulated, Removed: c.Removed, Version: c.Version, Warnings: []string{}, Notices: []auditedNotice{},
		}
		for _, taken := range c.Money {
			row.Money[taken.Currency] = taken.Amount
		}
		for _, warning := range c.Warnings {
			row.Warnings = append(row.Warnings, warning.English)
		}
		for _, notice := range c.Notices {
			row.Notices = append(row.Notices, auditedNotice{notice.Kind, notice.Other, notice.Message().String()})
		}
		list = append(list, row)
	}
	encoder := json.NewEncoder(a.out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string][]auditedCabinet{"cabinets": list})
}

func (a *app) printAudit(all []books.Audited) error {
	if len(all) == 0 {
		_, err := fmt.Fprintln(a.out, "No cabinet has joined. Run 'bitfall-hub invite' for a code.")
		return err
	}
	table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tSTATE\tCOINS\tGAMES\tMONEY\tNAME")
	var coins, games int64
	var remarks []string
	for _, c := range all {
		money := []string{}
		for _, taken := range c.Money {
			money = append(money, text.PlainAmount(taken.Amount, taken.Currency)+" "+taken.Currency)
		}
		fmt.Fprintf(table, "%.6s\t%s\t%d\t%d\t%s\t%s\n",
			c.ID, stateOf(c.Cabinet), c.Coins, c.Games, printable(strings.Join(money, " + ")), printable(c.Name))
		coins, games = coins+c.Coins, games+c.Games
		for _, notice := range c.Notices {
			remarks = append(remarks, fmt.Sprintf("%.6s  %s", c.ID, printable(notice.Message().String())))
		}
		for _, warning := range c.Warnings {
			remarks = append(remarks, fmt.Sprintf("%.6s  %s", c.ID, printable(warning.English)))
		}
	}
	fmt.Fprintf(table, "all\t\t%d\t%d\t\t\n", coins, games)
	if len(remarks) > 0 {
		fmt.Fprintf(table, "\n%s\n", strings.Join(remarks, "\n"))
	}
	return table.Flush()
}

func stateOf(c cabinets.Cabinet) string {
	state := "offline"
	if c.Removed {
		state = "removed"
	} else if c.Online {
		state = "online"
	}
	if c.Simulated {
		state += ", simulated"
	}
	return state
}

// printable keeps a cabinet's words from moving the cursor.
func printable(s string) string {
	if strings.ContainsFunc(s, unicode.IsControl) {
		return strconv.Quote(s)
	}
	return s
}
