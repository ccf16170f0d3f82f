# Follows types that moved behind aliases, for .ci/api. apidiff calls every mention of one a change.
#
# The first file has a line "old|new PACKAGE NAME TARGET" for each alias in the release and in this tree.
# With list=1, this prints "OLD NEW A|B|C": the packages that define some public names, then and now.
# Otherwise it copies apidiff's report from the second file, without the changes that are only a move.
# A report on two packages, not on the module, needs them given as old and new.

function home(side, package, name) {
	while ((side, package, name) in target) package = target[side, package, name]
	return package
}

# spelled names each exported type in a signature by the package that defines it now. It counts the moves that it meets.
function spelled(signature, side, package,    out, word, path, name) {
	while (match(signature, /[A-Za-z_][A-Za-z0-9_.\/-]*/)) {
		word = substr(signature, RSTART, RLENGTH)
		out = out substr(signature, 1, RSTART - 1)
		signature = substr(signature, RSTART + RLENGTH)
		path = package; name = word
		if (word ~ /\./) { path = word; sub(/\.[^.]*$/, "", path); sub(/.*\./, "", name) }
		if (name ~ /^[A-Z]/) {
			path = home(side, path, name)
			if (side == "old" && (path, name) in moved) { path = moved[path, name]; moves++ }
			word = path "." name
		}
		out = out word
	}
	return out signature
}

function find_moves(    entry, part, from, to) {
	for (entry in public) {
		split(entry, part, " ")
		from = home("old", part[1], part[2]); to = home("new", part[1], part[2])
		if (from != to) moved[from, part[2]] = to
		if (from != to || to ~ internal) names[from " " to] = names[from " " to] "|" part[2]
	}
}

BEGIN {
	internal = "/internal(/|$)"
	while ((getline <ARGV[1]) > 0) {
		target[$1, $2, $3] = $4
		if ($2 !~ internal) public[$2 " " $3]
	}
	ARGV[1] = ""
	find_moves()
	if (list) {
		for (pair in names) print pair, substr(names[pair], 2)
		exit
	}
}

match($0, /: changed from /) && split(substr($0, RSTART + RLENGTH), type, " to ") == 2 {
	package = $2; sub(/^\./, "bitfall", package); sub(/\..*/, "", package)
	moves = 0
	if (spelled(type[1], "old", old ? old : package) == spelled(type[2], "new", new ? new : package) && moves) next
}

{ print }
