#include "references/rule-actions.h"

#include <glib/gi18n.h>

#include "inspect/references/corrections.h"
#include "inspect/rules/library.h"
#include "inspect/rules/rules-file.h"
#include "shell/requests.h"
#include "widgets/dialogs.h"

#define TRACKER_KEY "svl-tracker"
#define PARENT_KEY "svl-parent"

static const char *
get_save_path (SvlReferenceTracker *tracker)
{
  return svl_save_file_get_path (
    svl_session_get_file (svl_reference_tracker_get_session (tracker)));
}

/* The session's rules, or else new ones that match its save. */
static SvlRules *
ref_rules (SvlReferenceTracker *tracker)
{
  SvlSession *session = svl_reference_tracker_get_session (tracker);
  g_autofree char *name = g_filename_display_basename (get_save_path (tracker));

  if (svl_session_get_rules (session))
    return svl_rules_ref (svl_session_get_rules (session));

  name[1 + strcspn (name + 1, ".")] = '\0';
  return svl_rules_new_for (svl_session_get_document (session), name);
}

/* Takes @corrected, or else @error. */
static void
conclude (SvlReferenceTracker *tracker, SvlRules *corrected, GError **error)
{
  if (corrected) {
    svl_reference_tracker_correct (tracker, corrected);
    svl_rules_unref (corrected);
  } else {
    svl_request_report (svl_reference_tracker_get_session (tracker), _ ("Could Not Add the Rule"),
                        *error);
    g_clear_error (error);
  }
}

void
svl_rule_actions_add (SvlReferenceTracker *tracker, const SvlRule *rule)
{
  g_autoptr (SvlRules) rules = ref_rules (tracker);
  GError *error = NULL;

  conclude (tracker, svl_rules_new_with (rules, rule, &error), &error);
}

void
svl_rule_actions_assign (SvlReferenceTracker *tracker, SvlNode node, SvlFieldRole role)
{
  const SvlReferences *references = svl_reference_tracker_get_references (tracker);
  g_autofree char *pattern = NULL;
  SvlRule rule;

  if (references && svl_references_draft_rule (references, node, role, &rule, &pattern))
    svl_rule_actions_add (tracker, &rule);
}

void
svl_rule_actions_forget (SvlReferenceTracker *tracker, const SvlRule *rule)
{
  g_autoptr (SvlRules) rules = ref_rules (tracker);
  g_autoptr (SvlRules) corrected = svl_rules_new_without (rules, rule->path);

  svl_reference_tracker_correct (tracker, corrected);
}

void
svl_rule_actions_confirm (SvlReferenceTracker *tracker, const SvlSuggestion *suggestion)
{
  g_autoptr (SvlRules) rules = ref_rules (tracker);
  GError *error = NULL;

  conclude (tracker, svl_rules_new_confirming (rules, suggestion, &error), &error);
}

void
svl_rule_actions_target (SvlReferenceTracker *tracker, const SvlField *field, guint32 space)
{
  const SvlReferences *references = svl_reference_tracker_get_references (tracker);
  g_autoptr (SvlRules) rules = ref_rules (tracker);
  GError *error = NULL;

  conclude (tracker, svl_rules_new_targeting (rules, references, field, space, &error), &error);
}

void
svl_rule_actions_describe (SvlReferenceTracker *tracker,
                           guint32 kind,
                           const char *name,
                           const char *label_field)
{
  const SvlReferences *references = svl_reference_tracker_get_references (tracker);
  g_autoptr (SvlRules) rules = ref_rules (tracker);
  GError *error = NULL;

  conclude (tracker, svl_rules_new_describing (rules, references, kind, name, label_field, &error),
            &error);
}

static void
finish_saving (SvlReferenceTracker *tracker, const char *path, const GError *error)
{
  SvlSession *session = svl_reference_tracker_get_session (tracker);
  g_autofree char *name = error ? NULL : g_filename_display_name (path);

  if (error) {
    svl_request_report (session, _ ("Could Not Save the Rules"), error);
  } else {
    svl_reference_tracker_set_saved (tracker);
    svl_request_toast (session, _ ("Rules saved in %s"), name);
  }
}

gboolean
svl_rule_actions_keep (SvlReferenceTracker *tracker)
{
  g_autoptr (SvlRules) rules = ref_rules (tracker);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = svl_rules_keep (rules, &error);

  finish_saving (tracker, path, error);
  return error == NULL;
}

static void
on_destination_chosen (gpointer tracker, const char *path)
{
  g_autoptr (SvlRules) rules = ref_rules (tracker);
  g_autoptr (GError) error = NULL;

  if (path) {
    svl_rules_write (rules, path, &error);
    finish_saving (tracker, path, error);
  }
}

/* The entry for the game's name is the owner, and knows the tracker and the window. */
static void
on_save_answered (gpointer entry, const char *answer)
{
  SvlReferenceTracker *tracker = g_object_get_data (entry, TRACKER_KEY);
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  g_autoptr (SvlRules) rules = ref_rules (tracker);
  g_autoptr (SvlRules) named =
    svl_rules_new_named (rules, *name ? name : svl_rules_get_name (rules));
  g_autofree char *path = NULL;

  if (g_str_equal (answer, "cancel"))
    return;

  svl_reference_tracker_correct (tracker, named);
  if (g_str_equal (answer, "keep")) {
    svl_rule_actions_keep (tracker);
  } else {
    path = g_strconcat (get_save_path (tracker), "-rules.xml", NULL);
    svl_choose (g_object_get_data (entry, PARENT_KEY), SVL_CHOOSE_DESTINATION, _ ("Export Rules"),
                path, on_destination_chosen, tracker);
  }
}

void
svl_rule_actions_save (SvlReferenceTracker *tracker, GtkWidget *parent)
{
  const SvlAnswer answers[] = {
    { "export", _ ("_Export…"), SVL_ANSWER_PLAIN },
    { "keep", _ ("_Save"), SVL_ANSWER_SUGGESTED },
    { NULL },
  };
  g_autoptr (SvlRules) rules = ref_rules (tracker);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", svl_rules_get_name (rules),
                                   "placeholder-text", _ ("Name of the game"), "activates-default",
                                   TRUE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Name of the game"), -1);
  g_object_set_data (G_OBJECT (entry), TRACKER_KEY, tracker);
  g_object_set_data (G_OBJECT (entry), PARENT_KEY, parent);
  svl_ask (parent, _ ("Save Rules"),
           _ ("Saved rules apply to every save of this game from now on, here and on the command "
              "line. Export them to share them, or to keep them with the game’s code."),
           entry, answers, on_save_answered, entry);
}

static void
on_rules_chosen (gpointer tracker, const char *path)
{
  SvlSession *session = svl_reference_tracker_get_session (tracker);
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlRules) rules = path ? svl_rules_read (path, &error) : NULL;

  if (rules)
    svl_session_set_rules (session, rules);
  else if (error)
    svl_request_report (session, _ ("Could Not Open the Rules"), error);
}

void
svl_rule_actions_open (SvlReferenceTracker *tracker, GtkWidget *parent)
{
  svl_choose (parent, SVL_CHOOSE_FILE, _ ("Open Rules"), get_save_path (tracker), on_rules_chosen,
              tracker);
}
