import type { Topic } from '../builtin.ts';

export const TIME: Topic = {
  title: 'Time',
  builtins: [
    {
      name: 'get-time',
      parameters: [],
      type: 'Int',
      summary: 'The current time, in milliseconds since 1970.',
      example: ['let start = get-time', "echo $[$start > !{parse-time '2020-01-01'}]", '#> true'],
      implementation: 'getTime',
      effect: 'reads',
      traits: { isShellIndependent: true, unrepeatableReason: 'reads the clock' },
      overridable: true,
    },
    {
      name: 'format-time',
      parameters: ['pattern', 'ms'],
      type: 'String -> Int -> String',
      summary: 'A time in the zone `TZ`, formatted by a `strftime` pattern.',
      details:
        "Has the directives of GNU `date`, in English: `%Y %y %C %q %m %B %b %h %d %e %j %A %a %u %w %G %g %V %U %W`, `%H %k %I %l %M %S %N %p %P %s`, `%z %:z %::z %Z`, `%F %T %R %r %D %c %x %X` and `%n %t %%`. A single field takes a width and one of the flags `-_0^`, as in `%-d`; `%3N` is the milliseconds. `%Z` is an offset such as `+09` where Node has no abbreviation. `TZ` is read from the script's environment: an IANA name, or a fixed offset such as `JST-9`; if it is unset, the system's zone applies. Fails on any other directive or zone, and outside the years 1 to 9999.",
      example: [
        "within [env: [TZ: 'Asia/Tokyo']] { echo !{format-time '%F %T %z' 1700000000000} }",
        '#> 2023-11-15 07:13:20 +0900',
      ],
      implementation: 'formatTime',
      effect: 'reads',
      traits: { isShellIndependent: true },
      overridable: true,
    },
    {
      name: 'parse-time',
      parameters: ['text'],
      type: 'String -> Int',
      summary: 'The milliseconds since 1970 of an ISO 8601 date or time.',
      details:
        'Takes a calendar date with an optional time, as in `2024-03-09`, `2024-03-09 14:30` or `20240309T143000Z`. Without an offset it is in the zone `TZ`, where a time that a clock change repeats is the earlier one, and a time that it skips moves forward by the length of the gap. Fails on a date that does not exist.',
      example: ["echo !{parse-time '2023-11-14T23:13:20+01:00'}", '#> 1700000000000'],
      implementation: 'parseTime',
      requiredPackage: 'temporal',
      effect: 'reads',
      traits: { isShellIndependent: true },
      overridable: true,
    },
  ],
};
