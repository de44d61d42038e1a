import lockfile from "proper-lockfile";

// The library's exit hook would make a limit on file size fatal. With a listener it stays an error that we can report.
process.on("SIGXFSZ", () => {});

export const { lock } = lockfile;
