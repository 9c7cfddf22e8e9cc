set -euo pipefail
for file in tree/*.txt; do
  title=$(head -n 1 "$file")
  count=$(wc -l < "$file")
  printf '%s: %s (%s lines)\n' "$(basename "$file")" "$title" "$count" >> tree/report
  tail -n 2 "$file" >> tree/report
done
cat tree/report
