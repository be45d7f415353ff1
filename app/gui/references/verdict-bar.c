#include "references/verdict-bar.h"

#include <glib/gi18n.h>

#include "references/mending.h"
#include "references/questions.h"
#include "references/rule-actions.h"
#include "shell/edits.h"

typedef enum {
  DESCRIBE,
  CONFIRM,
  TARGET,
  FORGET,
  REJECT,
  CLEAR,
  RETARGET,
  RAISE,
  ALLOW,
  N_VERDICTS,
} Verdict;

static const struct {
  const char *label;
  const char *tooltip;
} texts[N_VERDICTS] = {
  [DESCRIBE] = { N_ ("_Name and Label…"), N_ ("Say in the rules what to call these") },
  [CONFIRM] = { N_ ("_Confirm"), N_ ("Say in the rules that this is right") },
  [TARGET] = { N_ ("_Target…"), N_ ("Say in the rules which ids these refer to") },
  [FORGET] = { N_ ("F_orget"), N_ ("Drop the rule, and infer this field again") },
  [REJECT] = { N_ ("_Reject"), N_ ("Say in the rules that these are plain values") },
  [CLEAR] = { N_ ("_Clear"), N_ ("Edit the save so that these refer to nothing") },
  [RETARGET] = { N_ ("Re_target…"), N_ ("Edit the save so that these refer to another entity") },
  [RAISE] = { N_ ("_Raise"), N_ ("Edit the save so that its counters are past their ids") },
  [ALLOW] = { N_ ("_Allow"), N_ ("Say in the rules that these are harmless") },
};

struct _SvlVerdictBar {
  GtkBox parent_instance;

  GtkWidget *buttons[N_VERDICTS];
  SvlReferenceTracker *tracker;
  const SvlList *list;
  const SvlListDetail *detail;
};

G_DEFINE_FINAL_TYPE (SvlVerdictBar, svl_verdict_bar, GTK_TYPE_BOX)

static gboolean
suits (SvlVerdictBar *self, Verdict verdict)
{
  const SvlField *field = self->detail->field;
  SvlListId id = self->list->id;
  gboolean can_judge = field && (id == SVL_LIST_FIELDS || id == SVL_LIST_SUGGESTIONS);
  gboolean can_edit = svl_session_is_editable (svl_reference_tracker_get_session (self->tracker));

  switch (verdict) {
  case DESCRIBE:
    return self->detail->kind != NULL;
  case CONFIRM:
    return can_judge && !field->rule && field->reason != SVL_REASON_FORMAT;
  case TARGET:
    return can_judge && field->role == SVL_FIELD_REFERENCE && field->reason != SVL_REASON_PATHS &&
           field->reason != SVL_REASON_FORMAT;
  case FORGET:
    return can_judge && field->rule;
  case REJECT:
    return can_judge && field->role != SVL_FIELD_PLAIN;
  case CLEAR:
  case RETARGET:
    return can_edit && field && id == SVL_LIST_DANGLING;
  case RAISE:
    return can_edit && self->detail->counter;
  default:
    return self->detail->allowance.path != NULL;
  }
}

/* What it does may bring another detail, so it is the last to use this one. */
static void
act (SvlVerdictBar *self, Verdict verdict)
{
  const SvlListDetail *detail = self->detail;
  const SvlEntityKind *kinds = svl_references_get_kinds (self->list->survey->references, NULL);
  GtkWidget *parent = GTK_WIDGET (self);

  if (verdict == DESCRIBE)
    svl_ask_about_kind (self->tracker, parent, (guint32) (detail->kind - kinds));
  else if (verdict == CONFIRM && detail->suggestion)
    svl_rule_actions_confirm (self->tracker, detail->suggestion);
  else if (verdict == CONFIRM)
    svl_rule_actions_assign (self->tracker, detail->field->first, detail->field->role);
  else if (verdict == TARGET)
    svl_ask_for_space (self->tracker, parent, detail->field);
  else if (verdict == FORGET)
    svl_rule_actions_forget (self->tracker, detail->field->rule);
  else if (verdict == REJECT)
    svl_rule_actions_add (self->tracker, &(SvlRule){ SVL_RULE_PLAIN, detail->field->pattern });
  else if (verdict == CLEAR)
    svl_mend_references (self->tracker, detail->nodes, SVL_NO_NODE);
  else if (verdict == RETARGET)
    svl_ask_for_target (self->tracker, parent, detail->field, detail->nodes, self->list->entity);
  else if (verdict == RAISE)
    svl_mend_counters (self->tracker);
  else
    svl_rule_actions_add (self->tracker, &detail->allowance);
}

static void
on_clicked (SvlVerdictBar *self, GtkWidget *button)
{
  for (Verdict verdict = 0; verdict < N_VERDICTS; verdict++) {
    if (button == self->buttons[verdict])
      act (self, verdict);
  }
}

void
svl_verdict_bar_show (SvlVerdictBar *self,
                      SvlReferenceTracker *tracker,
                      const SvlList *list,
                      const SvlListDetail *detail)
{
  gboolean has_any = FALSE;

  self->tracker = tracker;
  self->list = list;
  self->detail = detail;
  for (Verdict verdict = 0; verdict < N_VERDICTS; verdict++) {
    gtk_widget_set_visible (self->buttons[verdict], suits (self, verdict));
    has_any |= suits (self, verdict);
  }
  gtk_widget_set_visible (GTK_WIDGET (self), has_any);
}

static void
svl_verdict_bar_class_init (SvlVerdictBarClass *klass)
{
}

static void
svl_verdict_bar_init (SvlVerdictBar *self)
{
  gtk_box_set_spacing (GTK_BOX (self), 6);
  for (Verdict verdict = 0; verdict < N_VERDICTS; verdict++) {
    GtkWidget *button = gtk_button_new_with_mnemonic (_ (texts[verdict].label));

    gtk_widget_set_tooltip_text (button, _ (texts[verdict].tooltip));
    g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), self);
    gtk_box_append (GTK_BOX (self), button);
    self->buttons[verdict] = button;
  }
}
