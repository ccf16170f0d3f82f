package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
)

func (a *app) perftCommand() *cobra.Command {
	var letters, rows string
	cmd := &cobra.Command{
		Use: "perft", Short: "Count the ways to place some pieces under Modern rules", Args: noArguments,
	}
	cmd.Flags().StringVar(&letters, "queue", "", queueHelp)
	cmd.Flags().StringVar(&rows, "board", "", boardHelp)
	cmd.RunE = func(*cobra.Command, []string) error {
		queue, queueErr := engine.ParseKinds(letters)
		board, boardErr := engine.ParseRows(rows)
		if err := errors.Join(queueErr, boardErr); err != nil {
			return usageError{err}
		}
		if len(queue) == 0 {
			return usageErrorf("name the pieces to place, as in --queue TISZ")
		}
		began := time.Now()
		leaves := bot.Perft(board, queue)
		took := time.Since(began).Seconds()
		fmt.Fprintf(a.out, "%d sequences in %.3f s, %.1f million a second\n", leaves, took, float64(leaves)/took/1e6)
		return nil
	}
	return cmd
}
