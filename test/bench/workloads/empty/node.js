// The start of Node, and nothing more.
