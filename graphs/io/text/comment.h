// The lines that readers of tables skip, so that writers can quote the ids that begin alike.
#ifndef SPRIG_GRAPHS_IO_TEXT_COMMENT_H
#define SPRIG_GRAPHS_IO_TEXT_COMMENT_H

#include "util/span.h"

// Whether the next line of `rest` is a rule such as "|---|:-:|" or "----+----", which Markdown and
// databases draw below a header.
static inline bool sp_at_rule(sp_span rest) {
  if (sp_is_empty(rest) || (*rest.begin != '-' && *rest.begin != '|' && *rest.begin != '+'))
    return false;
  sp_span rule = {rest.begin, rest.begin};
  while (rule.end < rest.end && *rule.end && strchr("-|+: ", *rule.end)) rule.end++;
  return (rule.end == rest.end || *rule.end == '\n' || *rule.end == '\r') &&
         (memmem(rule.begin, sp_length(rule), "---", 3) ||
          memmem(rule.begin, sp_length(rule), ":-", 2));
}

// Whether it is such a rule, or begins with #, %, "// " or Markdown's fence.
static inline bool sp_at_comment(sp_span rest) {
  while (!sp_is_empty(rest) && *rest.begin == ' ') rest.begin++;
  return sp_starts_with(rest, "#") || sp_starts_with(rest, "%") || sp_starts_with(rest, "// ") ||
         sp_starts_with(rest, "```") || sp_at_rule(rest);
}

// Whether it begins with a word such as "#cats", which could be an id.
static inline bool sp_at_marked_word(sp_span rest) {
  while (!sp_is_empty(rest) && *rest.begin == ' ') rest.begin++;
  return sp_length(rest) > 1 && (*rest.begin == '#' || *rest.begin == '%') &&
         (sp_is_alphanumeric(rest.begin[1]) || (unsigned char)rest.begin[1] >= 0x80 ||
          rest.begin[1] == '_');
}

#endif
