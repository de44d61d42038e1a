export interface Html {
  source: string;
}

/** A template whose strings are escaped, in text and in double-quoted attributes alike. */
export function html(markup: TemplateStringsArray, ...values: (string | Html | Html[])[]): Html {
  const escaped = values.map((value) =>
    typeof value === "string"
      ? value.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
      : [value]
          .flat()
          .map(({ source }) => source)
          .join(""),
  );
  return { source: String.raw({ raw: markup }, ...escaped) };
}
