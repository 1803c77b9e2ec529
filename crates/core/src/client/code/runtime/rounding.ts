/** This client was generated with `--int64 number`, so integers past 2^53 are rounded. */
const quoteLongIntegers = (source: string): string => source;
