/* Rules as XML. An error gives the file, the line and the cause. */

#pragma once

#include "inspect/rules/rules.h"

/* Reads @content in any encoding that svl_text_file_decode() takes. @name is for errors. */
SvlRules *svl_rules_parse (SvlText content, const char *name, GError **error);
SvlRules *svl_rules_read (const char *path, GError **error);

char *svl_rules_dup_text (const SvlRules *rules);
gboolean svl_rules_write (const SvlRules *rules, const char *path, GError **error);
