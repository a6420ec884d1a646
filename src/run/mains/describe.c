// Linked with a program's commands in place of its main, this writes the files MANUAL and COMPLETION from their tables.
#include "io/bytes/replace.h"
#include "io/bytes/sink.h"
#include "io/fail.h"
#include "run/program.h"

static void add_roff(Buffer *out, const char *text) {
    for (const char *c = text; *c; c++)
        if (*c == '-' || *c == '\\' || *c == '\'')
            buffer_add_text(out, *c == '-' ? "\\-" : *c == '\\' ? "\\e" : "\\(aq");
        else buffer_print(out, "%s%c", *c == '.' && (c == text || c[-1] == '\n') ? "\\&" : "", *c);
}

static void add_roff_line(Buffer *out, const char *request, const char *text) {
    buffer_add_text(out, request);
    add_roff(out, text);
    if (out->data[out->size - 1] != '\n') buffer_add_char(out, '\n');
}

// Examples are the indented lines at the end, and must not be broken.
static void add_roff_details(Buffer *out, const char *text) {
    const char *examples = strstr(text, "\n  ");
    Buffer prose = {0};
    buffer_print(&prose, "%.*s", examples ? (int)(examples - text) : (int)strlen(text), text);
    add_roff_line(out, "", prose.data);
    if (examples) {
        add_roff_line(out, ".nf", examples);
        buffer_add_text(out, ".fi\n");
    }
    buffer_free(&prose);
}

static void add_roff_option(Buffer *out, const Option *option) {
    buffer_add_text(out, ".TP\n\\fB");
    if (option->letter) buffer_print(out, "\\-%c, ", option->letter);
    buffer_add_text(out, "\\-\\-");
    add_roff(out, option->name);
    add_roff_line(out, "\\fR ", option->value ? option->value : "");
    add_roff_line(out, "", option->help);
}

// The first command that takes the option, if another one takes it too; else NULL.
static const Command *first_sharer(const Option *option) {
    const Command *first = NULL;
    EACH_COMMAND (command, &PROGRAM) {
        if (!command_takes(command, option)) continue;
        if (first) return first;
        first = command;
    }
    return NULL;
}

static void write_manual(Buffer *out) {
    buffer_print(out, ".TH %s 1 \"\" \"lanedoku %s\"\n.SH NAME\n", PROGRAM.name, lanedoku_version());
    add_roff(out, PROGRAM.name);
    add_roff_line(out, " \\- ", PROGRAM.summary);
    add_roff_line(out, ".SH SYNOPSIS\n.B ", PROGRAM.name);
    buffer_add_text(out, "COMMAND [OPTIONS] [FILE...]\n.SH COMMANDS\n.nh\n.ad l\n");
    EACH_COMMAND (command, &PROGRAM) {
        buffer_print(out, ".SS %s%s\n", command->name, command->operands);
        add_roff_details(out, command->details);
        buffer_add_text(out, ".PP\nOptions:\n");
        EACH_OPTION (option, command)
            if (first_sharer(option)) add_roff_line(out, "\\-\\-", option->name);
        EACH_OPTION (option, command)
            if (!first_sharer(option)) add_roff_option(out, option);
    }
    buffer_add_text(out, ".SH OPTIONS\n");
    EACH_COMMAND (command, &PROGRAM)
        EACH_OPTION (option, command)
            if (first_sharer(option) == command) add_roff_option(out, option);
    add_roff_line(out, ".SH EXIT STATUS\n", EXIT_STATUS_HELP);
    add_roff_line(out, ".SH EXAMPLES\n.nf\n", PROGRAM.examples);
    add_roff_line(out, ".fi\n.SH SEE ALSO\n",
                  "The full manual is installed in share/doc/lanedoku, with the corpora of the examples.");
}

// Each case sets the words that may follow. With none, bash offers file names.
static void write_completion(Buffer *out) {
    buffer_print(out, "_%s() {\n    local current=$2 option=$3 words= commands='", PROGRAM.name);
    EACH_COMMAND (command, &PROGRAM) buffer_print(out, "%.*s ", (int)strcspn(command->name, " "), command->name);
    buffer_add_text(
        out,
        "'\n    case \"$COMP_CWORD ${COMP_WORDS[*]:1:2} \" in\n    '1 '*) words=\"$commands --help --version\" ;;\n"
        "    '2 help '*) words=$commands ;;\n");
    EACH_COMMAND (command, &PROGRAM) {
        const char *space = strchr(command->name, ' ');
        if (space)
            buffer_print(out, "    '2 %.*s '*) words+=' %s' ;;&\n", (int)(space - command->name), command->name,
                         space + 1);
        buffer_print(out, "    *[0-9]' %s '*) [[ $current = -* ]] && words='", command->name);
        EACH_OPTION (option, command) buffer_print(out, "--%s ", option->name);
        buffer_add_text(out, "' ;;\n");
    }
    buffer_add_text(out, "    esac\n    [ \"$option\" = = ] && option=${COMP_WORDS[COMP_CWORD - 2]}\n"
                         "    case \"${COMP_WORDS[1]} $option\" in\n"
                         "    *' --kernel') words=$(\"${1%-mpi}\" info 2>/dev/null | sed -n 's/^kernels//p') ;;\n");
    EACH_COMMAND (command, &PROGRAM)
        EACH_OPTION (option, command)
            if (option->value && strchr(option->value, '|'))
                buffer_print(out, "    '%.*s --%s') words='%s' ;;\n", (int)strcspn(command->name, " "), command->name,
                             option->name, option->value);
    buffer_print(out,
                 "    esac\n    mapfile -t COMPREPLY < <(compgen -W \"${words//|/ }\" -- \"$current\")\n}\ncomplete -o "
                 "default -F _%s %s\n",
                 PROGRAM.name, PROGRAM.name);
}

int main(int argc, char **argv) {
    if (argc != 3) fail("usage: %s MANUAL COMPLETION", argv[0]);
    for (int i = 1; i <= 2; i++) {
        Buffer text = {0};
        (i == 1 ? write_manual : write_completion)(&text);
        sink_save(argv[i], buffer_span(&text));
        buffer_free(&text);
    }
    replacements_commit();
    return STATUS_OK;
}
