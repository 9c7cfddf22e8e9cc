mawk '{ counts[$7]++ } END { for (path in counts) print path, counts[path] }' "$1" | LC_ALL=C sort
