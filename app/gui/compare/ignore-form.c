#include "compare/ignore-form.h"

#include <glib/gi18n.h>

#include "inspect/paths/path-find.h"
#include "inspect/rules/library.h"
#include "shell/requests.h"
#include "widgets/dialogs.h"

struct _SvlIgnoreForm {
  AdwBin parent_instance;

  GtkWidget *field;
  SvlCompare *compare;
  SvlSession *session;
};

G_DEFINE_FINAL_TYPE (SvlIgnoreForm, svl_ignore_form, ADW_TYPE_BIN)

static void
keep_as_noise (SvlIgnoreForm *self, const char *pattern, GError **error)
{
  SvlRules *current = svl_session_get_rules (self->session);
  g_autofree char *name =
    g_filename_display_basename (svl_save_file_get_path (svl_session_get_file (self->session)));
  g_autoptr (SvlRules) base =
    current ? svl_rules_ref (current)
            : svl_rules_new_for (svl_session_get_document (self->session), name);
  g_autoptr (SvlRules) rules =
    svl_rules_new_with (base, &(SvlRule){ SVL_RULE_NOISE, pattern }, error);
  g_autofree char *path = rules ? svl_rules_keep (rules, error) : NULL;

  if (!path)
    return;

  svl_session_set_rules (self->session, rules);
  svl_request_toast (self->session, _ ("Kept in %s"), path);
}

static void
on_pattern_chosen (gpointer owner, const char *id)
{
  SvlIgnoreForm *self = owner;
  const char *pattern = gtk_editable_get_text (GTK_EDITABLE (self->field));
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlPath) path = NULL;

  if (g_str_equal (id, "cancel"))
    return;

  path = svl_path_parse (
    pattern, svl_document_get_path_style (svl_session_get_document (self->session)), &error);
  if (path && g_str_equal (id, "always"))
    keep_as_noise (self, pattern, &error);
  else if (path)
    svl_compare_ignore (self->compare, pattern);
  if (error)
    svl_request_report (self->session, _ ("Could Not Ignore That"), error);
}

/* The pattern of the current difference, or else of the selected node. */
static char *
suggest_pattern (SvlIgnoreForm *self)
{
  SvlNode node = svl_session_get_selection (self->session);
  SvlSide side = SVL_NEW;
  const SvlPatterns *patterns;

  if (svl_compare_get_current (self->compare) != SVL_NO_INDEX) {
    const SvlDifference *difference =
      svl_compare_get_difference (self->compare, svl_compare_get_current (self->compare));

    side = difference->kind == SVL_DIFFERENCE_REMOVED ? SVL_OLD : SVL_NEW;
    node = difference->nodes[side];
  }

  patterns =
    svl_sizes_get_patterns (svl_growth_get_sizes (svl_compare_get_growth (self->compare), side));
  if (node == SVL_NO_NODE || !svl_document_contains (svl_patterns_get_document (patterns), node))
    return g_strdup ("");
  return svl_patterns_dup_text (patterns, svl_patterns_of_node (patterns, node));
}

static void
svl_ignore_form_class_init (SvlIgnoreFormClass *klass)
{
}

static void
svl_ignore_form_init (SvlIgnoreForm *self)
{
  self->field = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->field), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Pattern"), -1);
  adw_bin_set_child (ADW_BIN (self), self->field);
}

void
svl_ignore_form_present (GtkWidget *parent, SvlCompare *compare)
{
  const SvlAnswer answers[] = {
    { "always", _ ("_Always Ignore"), SVL_ANSWER_PLAIN },
    { "ignore", _ ("_Ignore"), SVL_ANSWER_SUGGESTED },
    { NULL },
  };
  SvlIgnoreForm *self = g_object_new (SVL_TYPE_IGNORE_FORM, NULL);
  g_autofree char *pattern = NULL;

  self->compare = compare;
  self->session = svl_compare_get_session (compare);
  pattern = suggest_pattern (self);
  gtk_editable_set_text (GTK_EDITABLE (self->field), pattern);
  svl_ask (
    parent, _ ("Ignore Changes to a Pattern"),
    _ (
      "A star stands for any one step, and two slashes for any depth, as in //timestamp. “Always Ignore” keeps the pattern in your rules for this game."),
    GTK_WIDGET (self), answers, on_pattern_chosen, self);
}
