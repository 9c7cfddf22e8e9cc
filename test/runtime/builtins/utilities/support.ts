/**
 * Defines `spawns BLOCK`, which runs the block and returns whether a child has exited meanwhile, as the kernel's
 * count of the children's page faults shows.
 */
export const SPAWNS = `
let count-child-faults = { let stat = from-string < /proc/self/stat; let fields = words $stat; $fields[10] }
let spawns = { |block| let faults = count-child-faults; !$block; $[!{count-child-faults} != $faults] }
`;
