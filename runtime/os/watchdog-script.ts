/**
 * The watchdog's shell script. It reads `add PID TENTHS` and `remove PID` lines from descriptor 3. At the end of
 * input it sends SIGTERM to the remaining processes and their descendants, and SIGKILL after the longest timeout,
 * which is in tenths of a second. A member is `PID:START_TIME`, so that a reused process id is never signalled.
 * It runs in the background, so that it is not a child of the host, and ignores signals sent to the host's group.
 */
export const WATCHDOG_SCRIPT = `
trap '' HUP INT QUIT TERM TSTP
read_stat() {
  state= parent= start=
  read -r line <"/proc/$1/stat" || { kill -0 "$1"; return; }
  set -- \${line##*) }
  state=$1 parent=$2 start=\${20}
}
keep_running_members() {
  running= pids=
  for member in $members; do
    read_stat "\${member%:*}" && [ "$state" != Z ] && [ "$start" = "\${member#*:}" ] &&
      running="$running $member" pids="$pids \${member%:*}"
  done
  members=$running
  [ -n "$members" ]
}
add_descendants() {
  table=
  for path in /proc/[0-9]*; do
    read_stat "\${path#/proc/}" && table="$table $parent,\${path#/proc/}:$start"
  done
  previous=
  until [ "$members" = "$previous" ]; do
    previous=$members
    for row in $table; do
      case "$members " in
        *" \${row#*,} "*) ;;
        *" \${row%%,*}:"*) members="$members \${row#*,}" ;;
      esac
    done
  done
}
signal_members() {
  keep_running_members && add_descendants && keep_running_members && kill -s "$1" $pids
}
{
  while read -r action pid tenths; do
    if [ "$action" = add ]; then eval "child_$pid=$tenths"; else unset "child_$pid"; fi
  done <&3
  members= timeout=0
  for variable in $(set); do
    case $variable in child_[0-9]*=*)
      name=\${variable%=*}
      pid=\${name#child_}
      read_stat "$pid" && members="$members $pid:$start"
      timeout=$((child_$pid > timeout ? child_$pid : timeout))
    esac
  done
  signal_members TERM
  keep_running_members && kill -s CONT $pids
  while [ $((timeout -= 1)) -ge 0 ] && keep_running_members; do sleep 0.1; done
  signal_members KILL
} &
`;
