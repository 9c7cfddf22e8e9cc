/** Writes in batches: a write for each line would measure system calls, which `echo` already does. */
export async function printUpperCase(lines) {
  let batch = '';
  for await (const line of lines) {
    // Bun Shell yields an empty line after the last newline.
    if (line !== '') batch += `${line.toUpperCase()}\n`;
    if (batch.length < 65_536) continue;
    process.stdout.write(batch);
    batch = '';
  }
  process.stdout.write(batch);
}
