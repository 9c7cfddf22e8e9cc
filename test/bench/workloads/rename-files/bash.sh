set -euo pipefail
for file in tree/IMG_*.JPG; do
  [[ $(basename "$file" .JPG) =~ ^IMG_([0-9]{4})[0-9]{4}_([0-9]+)$ ]]
  target=tree/${BASH_REMATCH[1]}/photo-${BASH_REMATCH[2]}.jpg
  mkdir -p "$(dirname "$target")"
  test ! -e "$target"
  mv "$file" "$target"
  chmod 644 "$target"
done
