import { Command, Option } from "commander";
import { skillTypes } from "@/lib/skills/skill";
import { jsonOption } from "../output";

const pathsHelp = "folders, zips, SKILL.md files, DB-GPT files, dbt manifests, or modules that export defineSkill(...)";

export function skillsCommand(): Command {
  const skills = new Command("skills").description("list, publish, export, check and test skills");

  skills
    .command("list")
    .description("list the skills, with their health and use")
    .argument("[words...]", "only those whose name, description or tags hold these")
    .addOption(new Option("--type <type>", "only this type").choices(skillTypes))
    .option("--tag <tag>", "only this tag")
    .addOption(jsonOption())
    .action(async (words, options) => (await import("./list-skills")).listSkills(words, options));

  withDbtOptions(skills.command("push"))
    .description("check skills and publish them")
    .argument("<paths...>", pathsHelp)
    .option("--note <text>", "what changed, for the history")
    .option("--draft", "keep them as drafts")
    .option("--replace-drafts", "let a draft replace the one that you have")
    .addOption(jsonOption())
    .action(async (paths, options) => (await import("./push-skills")).pushSkills(paths, options));

  skills
    .command("pull")
    .description("write published skills as Agent Skills folders")
    .argument("[names...]", "all of them, if none is named")
    .option("--out <folder>", "where the folders go", "skills")
    .option("--at <version>", "an earlier version of one skill")
    .option("--force", "overwrite files that differ")
    .addOption(jsonOption())
    .action(async (names, options) => (await import("./pull-skills")).pullSkills(names, options));

  withDbtOptions(skills.command("check"))
    .description("check skills without publishing them; with no path, the health of the published ones")
    .argument("[paths...]", pathsHelp)
    .addOption(jsonOption())
    .action(async (paths, options) =>
      paths.length > 0
        ? (await import("./push-skills")).pushSkills(paths, { ...options, dryRun: true })
        : (await import("./list-skills")).checkHealth(options),
    );

  skills
    .command("test")
    .description("ask skills' tests, and compare the answers' results with the expected ones")
    .argument("[skills...]", "names of published skills, or paths as for push; all published ones, if none is given")
    .option("--as <role>", "as another role (for admins)")
    .option("--attribute <name=value...>", "the user attributes that go with --as")
    .addOption(jsonOption())
    .action(async (targets, options) => (await import("./test-skills")).testSkills(targets, options));

  return skills;
}

function withDbtOptions(command: Command): Command {
  return command
    .option("--source <name>", "the source of a dbt manifest's tables")
    .addOption(new Option("--by <group>", "one skill for each dbt folder, or each tag").choices(["folder", "tag"]));
}
