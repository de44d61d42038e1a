import { readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { NOBODY, shell, smallDisk } from "./small-disk.js";

const ATTRIBUTES = "stat -c '%u %g %a %h' a.md && getfacl -n a.md && getfattr -d a.md";

test.each([
  ["another owner, by root", `chown ${NOBODY}:${NOBODY} a.md`, "ossicle"],
  ["another owner, by one of its group", `chown ${NOBODY}:0 a.md && chmod 664 a.md`, "unprivileged ossicle"],
  ["a group that the writer is not in", `chgrp ${NOBODY} a.md && chmod 640 a.md`, "unprivileged ossicle"],
  ["an access list", `chmod 600 a.md && setfacl -m u:${NOBODY}:rw a.md`, "unprivileged ossicle"],
  ["less access than its folder gives new files", `setfacl -d -m u:${NOBODY}:rw .`, "unprivileged ossicle"],
  ["an extended attribute", "setfattr -n user.ward -v 7 a.md", "unprivileged ossicle"],
  ["a hard link", "ln a.md ../b.md", "unprivileged ossicle"],
])("a file with %s is fixed, and is otherwise the same", (_, setUp, ossicle) => {
  const disk = smallDisk();
  const before = shell(disk, `echo Give asprin. >a.md && ${setUp} && ${ATTRIBUTES}`);
  expect(before).toMatchObject({ status: 0, stderr: "" });
  expect(shell(disk, `${ossicle} check --fix a.md`).status).toBe(0);
  expect(readFileSync(disk.path("a.md"), "utf8")).toBe("Give aspirin.\n");
  expect([shell(disk, ATTRIBUTES), readdirSync(disk.folder)]).toEqual([before, ["a.md"]]);
});

test("a file with an access list is still replaced in one rename", () => {
  const disk = smallDisk();
  shell(disk, `echo Give asprin. >a.md && setfacl -m u:${NOBODY}:rw a.md`);
  const { ino } = statSync(disk.path("a.md"));
  shell(disk, "unprivileged ossicle check --fix a.md");
  expect(statSync(disk.path("a.md")).ino).not.toBe(ino);
});

test.each([
  ["may not write", `chown ${NOBODY}:${NOBODY} a.md`],
  ["may write, in a folder where they may not", "chmod 555 ."],
])("a file that the writer %s is refused by name", (_, setUp) => {
  const disk = smallDisk();
  expect(shell(disk, `echo Give asprin. >a.md && ${setUp} && unprivileged ossicle check --fix a.md`)).toMatchObject({
    status: 2,
    stderr: "ossicle: Cannot write a.md, which is unchanged: permission denied.\n",
  });
  expect(readFileSync(disk.path("a.md"), "utf8")).toBe("Give asprin.\n");
});

test("a subfolder that cannot be read is named, unless it is left out, and the rest is checked", () => {
  const disk = smallDisk();
  shell(disk, "mkdir a b c .hid && for f in a b c; do echo Give asprin. >$f/n.md; done && chmod 0 b .hid");
  const stdout = expect.stringMatching(/^a\/n\.md:[^\n]*\nc\/n\.md:[^\n]*\n$/);
  const stderr = "ossicle: Cannot read the folder b: permission denied.\n";
  expect(shell(disk, "unprivileged ossicle check .")).toEqual({ status: 2, stdout, stderr });
  expect(shell(disk, "unprivileged ossicle check . --exclude b")).toEqual({ status: 1, stdout, stderr: "" });
});
