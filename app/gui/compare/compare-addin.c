#include "compare/compare-addin.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "compare/compare-bar.h"
#include "compare/compare-pane.h"
#include "shell/addin.h"
#include "shell/requests.h"

struct _SvlCompareAddin {
  GObject parent_instance;

  SvlCompare *compare;
  gboolean changes_only;
  gboolean was_comparing;
};

static void addin_init (SvlAddinInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (SvlCompareAddin,
                               svl_compare_addin,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (SVL_TYPE_ADDIN, addin_init))

static void
set_note (SvlDecoration *decoration, char *note)
{
  g_free (decoration->note);
  decoration->note = note;
  decoration->target = SVL_NO_NODE;
}

/* The differences at one node are in the order moved, changed, removed. */
static void
decorate_with (SvlCompare *compare, SvlDifferenceRange at, SvlDecoration *decoration)
{
  for (guint32 i = at.start; i < at.end; i++) {
    const SvlDifference *difference = svl_compare_get_difference (compare, i);
    g_autofree char *count = NULL;

    switch (difference->kind) {
    case SVL_DIFFERENCE_ADDED:
      decoration->mark = SVL_MARK_ADDED;
      break;
    case SVL_DIFFERENCE_MOVED:
      decoration->mark = SVL_MARK_CHANGED;
      set_note (decoration, g_strdup (_ ("moved here")));
      break;
    case SVL_DIFFERENCE_CHANGED:
      decoration->mark = SVL_MARK_CHANGED;
      g_free (decoration->old_value);
      decoration->old_value =
        svl_comparison_dup_preview (svl_compare_get_comparison (compare), difference, SVL_OLD);
      break;
    case SVL_DIFFERENCE_REMOVED:
      count = svl_format_count (at.end - i);
      if (i == at.start)
        decoration->mark = SVL_MARK_REMOVED;
      set_note (decoration,
                g_strdup_printf (ngettext ("%s removed", "%s removed", at.end - i), count));
      return;
    }
  }
}

static void
decorate (SvlAddin *addin, SvlNode node, SvlDecoration *decoration)
{
  SvlCompare *compare = SVL_COMPARE_ADDIN (addin)->compare;
  SvlDifferenceRange within;

  if (!svl_compare_has_node (compare, node))
    return;

  within = svl_comparison_find_within (svl_compare_get_comparison (compare), node);
  if (within.start < within.end)
    decoration->mark = SVL_MARK_HOLDS_CHANGES;
  decorate_with (compare, svl_comparison_find_at (svl_compare_get_comparison (compare), node),
                 decoration);
}

static GtkWidget *
create_bar (SvlAddin *addin)
{
  return svl_compare_bar_new (SVL_COMPARE_ADDIN (addin)->compare);
}

static GtkWidget *
create_pane (SvlAddin *addin)
{
  return svl_compare_pane_new (SVL_COMPARE_ADDIN (addin)->compare);
}

static void
addin_init (SvlAddinInterface *iface)
{
  iface->decorate = decorate;
  iface->create_bar = create_bar;
  iface->create_pane = create_pane;
}

/* This also has the tree ask about its rows again. */
static void
filter_tree (SvlCompareAddin *self)
{
  svl_request_filter_tree (svl_compare_get_session (self->compare),
                           self->changes_only ? svl_compare_get_places (self->compare) : NULL);
}

static void
on_comparison_changed (SvlCompareAddin *self)
{
  gboolean is_comparing = svl_compare_get_comparison (self->compare) != NULL;

  if (is_comparing || self->was_comparing)
    filter_tree (self);
  self->was_comparing = is_comparing;
}

static void
svl_compare_addin_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, SVL_COMPARE_ADDIN (object)->changes_only);
}

static void
svl_compare_addin_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SVL_COMPARE_ADDIN (object)->changes_only = g_value_get_boolean (value);
  filter_tree (SVL_COMPARE_ADDIN (object));
}

static void
svl_compare_addin_class_init (SvlCompareAddinClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = svl_compare_addin_get_property;
  G_OBJECT_CLASS (klass)->set_property = svl_compare_addin_set_property;

  g_object_class_install_property (
    G_OBJECT_CLASS (klass), 1,
    g_param_spec_boolean ("changes-only", NULL, NULL, FALSE,
                          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
}

static void
svl_compare_addin_init (SvlCompareAddin *self)
{
}

SvlCompareAddin *
svl_compare_addin_new (SvlCompare *compare)
{
  SvlCompareAddin *self = g_object_new (SVL_TYPE_COMPARE_ADDIN, NULL);

  self->compare = compare;
  g_signal_connect_object (compare, "notify::comparison", G_CALLBACK (on_comparison_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
