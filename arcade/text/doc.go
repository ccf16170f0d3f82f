// Package text holds every word that the cabinet shows. Code names a message by its ID, and a Language words it.
//
// The English catalogue is the TOML files in catalogues/en, one for each part of the program. A message's ID is its
// dotted key. It may have placeholders, and forms for the plural categories of its {count}:
//
//	[pause]
//	resume = "RESUME"
//	[till]
//	coins = { one = "{count} COIN", other = "{count} COINS" }
//
//	language.Say("pause.resume")
//	language.Say("till.coins", text.Count(3))
//
// Write an ID as one constant, never joined from pieces, so that a test can match the code against the catalogue.
// Never join words into a sentence either, since their order differs between languages.
//
// Each other folder of catalogues translates those files. A Library lays an operator's own messages over them.
//
// A part that does not know who will read its words, such as one that reports a fault, returns a Message.
// On the frame loop use Language.Append or a Line, which do not allocate.
package text
