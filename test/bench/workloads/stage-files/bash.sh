set -euo pipefail
total=0
for file in tree/source/*/*; do
  name=$(basename "$file")
  package=$(basename "$(dirname "$file")")
  mkdir -p "tree/stage/$package"
  cp "$file" "tree/stage/$package/$name"
  count=$(wc -l <"$file")
  total=$((total + count))
done
echo $total
