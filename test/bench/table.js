import { getMedian, getMedianRatio } from './timing.js';

export const formatRow = (cells) => `| ${cells.join(' | ')} |`;
export const formatHeader = (titles) => `${formatRow(titles)}\n${formatRow(titles.map(() => '---'))}`;
export const formatDuration = (milliseconds) => `${Math.round(milliseconds).toLocaleString('en')} ms`;

export const RESULTS_HEADER = formatHeader(['Workload', 'Program', 'Time', 'Peak memory', 'Ratios (target)']);

/** One row for each implementation. A missed target is in bold. */
export function formatResultRows(workload, results) {
  const peers = results.filter(({ limits }) => !limits);
  return results.map((result, index) =>
    formatRow([
      index === 0 ? workload.title : '',
      result.limits ? `ral: ${result.name}` : result.name,
      formatDuration(getMedian(result.times)),
      formatMemory(result, result.limits && workload.megabytes),
      result.limits ? formatRatios(result, peers, workload.baseline) : '',
    ]),
  );
}

function formatRatios({ times, limits }, peers, baseline) {
  return peers
    .filter(({ name }) => !baseline || name in limits)
    .map((peer) => {
      const ratio = getMedianRatio(times, peer.times);
      return formatWithLimit(`${ratio.toFixed(2)}x ${peer.name}`, ratio, limits[peer.name]);
    })
    .join('; ');
}

function formatMemory({ megabytes }, limit) {
  return megabytes === undefined ? '' : formatWithLimit(`${Math.round(megabytes)} MB`, megabytes, limit);
}

export function formatWithLimit(text, value, limit = Infinity) {
  if (limit === Infinity) return text;
  const formatted = `${text} (${Number(limit.toFixed(2))})`;
  return value > limit ? `**${formatted}**` : formatted;
}
