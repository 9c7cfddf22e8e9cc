set -euo pipefail
for app in tree/*; do
  current=$(readlink "$app/current")
  releases=("$app"/releases/*)
  for ((index = ${#releases[@]} - 4; index >= 0; index--)); do
    release=${releases[index]}
    name=$(basename "$release")
    if [[ releases/$name != "$current" ]]; then
      rm -r "$release"
      rm -f "$app/logs/$name.log"
      echo "removed $release"
    fi
  done
done
