_target_: grounding.models.contextual.Contextual
