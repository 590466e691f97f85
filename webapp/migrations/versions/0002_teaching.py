"""Staff, their tools, and the learner models."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "lms_platforms",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("client_id", sa.Text(), nullable=False),
        sa.Column("deployment_ids", sa.Text(), nullable=False),
        sa.Column("auth_url", sa.Text(), nullable=False),
        sa.Column("token_url", sa.Text(), nullable=False),
        sa.Column("keys_url", sa.Text(), nullable=False),
        sa.Column(
            "vouches",
            sa.Enum("STUDENT_ID", "EMAIL", "NOTHING", name="vouches", native_enum=False, length=20),
            nullable=False,
        ),
        sa.Column("private_key", sa.Text(), nullable=False),
        sa.Column("public_key", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lms_platforms")),
        sa.UniqueConstraint("issuer", "client_id", name=op.f("uq_lms_platforms_issuer_client_id")),
    )
    op.create_table(
        "workers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("pid", sa.Integer(), nullable=False),
        sa.Column("marks", sa.Boolean(), nullable=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_workers")),
    )
    op.create_table(
        "class_models",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("revisions", sa.Integer(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("learnt", sa.Text(), nullable=True),
        sa.Column("evidence", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name=op.f("fk_class_models_course_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_class_models")),
        sa.UniqueConstraint("course_id", name=op.f("uq_class_models_course_id")),
    )
    op.create_table(
        "forecast_setups",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("starts_on", sa.Date(), nullable=True),
        sa.Column("high_from", sa.Integer(), nullable=False),
        sa.Column("middle_from", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name=op.f("fk_forecast_setups_course_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_forecast_setups")),
        sa.UniqueConstraint("course_id", name=op.f("uq_forecast_setups_course_id")),
    )
    op.create_table(
        "forecast_weeks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("basis", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("validation", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name=op.f("fk_forecast_weeks_course_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_forecast_weeks")),
        sa.UniqueConstraint(
            "course_id", "basis", "number", name=op.f("uq_forecast_weeks_course_id_basis_number")
        ),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("arguments", sa.Text(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=True),
        sa.Column(
            "state",
            sa.Enum("WAITING", "DONE", "FAILED", name="jobstate", native_enum=False, length=20),
            nullable=False,
        ),
        sa.Column("asked", sa.Integer(), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("lease", sa.Integer(), nullable=True),
        sa.Column("leased_until", sa.DateTime(), nullable=True),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("stops", sa.Integer(), server_default="0", nullable=False),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.Column("fault", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["course_id"], ["courses.id"], name=op.f("fk_jobs_course_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_jobs")),
        sa.UniqueConstraint("task", "arguments", name=op.f("uq_jobs_task_arguments")),
    )
    with op.batch_alter_table("jobs") as batch_op:
        batch_op.create_index(batch_op.f("ix_jobs_state_due_at"), ["state", "due_at"], unique=False)

    op.create_table(
        "kind_ratings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("puzzle", sa.Text(), nullable=False),
        sa.Column("recipe", sa.Integer(), nullable=False),
        sa.Column("difficulty", sa.Integer(), nullable=False),
        sa.Column("also_at", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name=op.f("fk_kind_ratings_course_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_kind_ratings")),
        sa.UniqueConstraint(
            "course_id",
            "stage",
            "puzzle",
            "recipe",
            name=op.f("uq_kind_ratings_course_id_stage_puzzle_recipe"),
        ),
    )
    op.create_table(
        "lms_courses",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("platform_id", sa.Integer(), nullable=False),
        sa.Column("deployment_id", sa.Text(), nullable=False),
        sa.Column("context_id", sa.Text(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("activity_id", sa.Text(), nullable=False),
        sa.Column("activity_title", sa.Text(), nullable=False),
        sa.Column("line_item", sa.Text(), nullable=True),
        sa.Column("enrols", sa.Boolean(), nullable=False),
        sa.Column("out_of", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name=op.f("fk_lms_courses_course_id")
        ),
        sa.ForeignKeyConstraint(
            ["platform_id"],
            ["lms_platforms.id"],
            name=op.f("fk_lms_courses_platform_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lms_courses")),
        sa.UniqueConstraint(
            "platform_id",
            "deployment_id",
            "context_id",
            name=op.f("uq_lms_courses_platform_id_deployment_id_context_id"),
        ),
    )
    with op.batch_alter_table("lms_courses") as batch_op:
        batch_op.create_index(batch_op.f("ix_lms_courses_course_id"), ["course_id"], unique=False)

    op.create_table(
        "lms_handshakes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("platform_id", sa.Integer(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("nonce", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("ticket", sa.Text(), nullable=True),
        sa.Column("launch", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["platform_id"],
            ["lms_platforms.id"],
            name=op.f("fk_lms_handshakes_platform_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lms_handshakes")),
        sa.UniqueConstraint("state", name=op.f("uq_lms_handshakes_state")),
        sa.UniqueConstraint("ticket", name=op.f("uq_lms_handshakes_ticket")),
    )
    with op.batch_alter_table("lms_handshakes") as batch_op:
        batch_op.create_index(
            batch_op.f("ix_lms_handshakes_expires_at"), ["expires_at"], unique=False
        )

    op.create_table(
        "lms_identities",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("platform_id", sa.Integer(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("session_hash", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["platform_id"],
            ["lms_platforms.id"],
            name=op.f("fk_lms_identities_platform_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_lms_identities_user_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lms_identities")),
        sa.UniqueConstraint(
            "platform_id", "subject", name=op.f("uq_lms_identities_platform_id_subject")
        ),
        sa.UniqueConstraint(
            "user_id", "platform_id", name=op.f("uq_lms_identities_user_id_platform_id")
        ),
    )
    op.create_table(
        "past_cohorts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("outcomes", sa.Text(), nullable=True),
        sa.Column("scores", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name=op.f("fk_past_cohorts_course_id")
        ),
        sa.ForeignKeyConstraint(
            ["source_id"], ["courses.id"], name=op.f("fk_past_cohorts_source_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_past_cohorts")),
        sa.UniqueConstraint(
            "course_id", "source_id", name=op.f("uq_past_cohorts_course_id_source_id")
        ),
    )
    op.create_table(
        "regrades",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("stage", sa.Integer(), nullable=True),
        sa.Column("maze_id", sa.Integer(), nullable=True),
        sa.Column("moves", sa.Boolean(), nullable=False),
        sa.Column("lowers", sa.Boolean(), nullable=False),
        sa.Column("basis", sa.Text(), nullable=False),
        sa.Column("last_submission", sa.Integer(), nullable=False),
        sa.Column(
            "state",
            sa.Enum(
                "PLAYING",
                "READY",
                "APPLYING",
                "APPLIED",
                "DISCARDED",
                name="regradestate",
                native_enum=False,
                length=20,
            ),
            nullable=False,
        ),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["course_id"], ["courses.id"], name=op.f("fk_regrades_course_id")),
        sa.ForeignKeyConstraint(["maze_id"], ["mazes.id"], name=op.f("fk_regrades_maze_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_regrades")),
    )
    with op.batch_alter_table("regrades") as batch_op:
        batch_op.create_index(batch_op.f("ix_regrades_course_id"), ["course_id"], unique=False)

    op.create_table(
        "assistant_groups",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["lab_groups.id"], name=op.f("fk_assistant_groups_group_id")
        ),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name=op.f("fk_assistant_groups_member_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_assistant_groups")),
        sa.UniqueConstraint(
            "member_id", "group_id", name=op.f("uq_assistant_groups_member_id_group_id")
        ),
    )
    op.create_table(
        "audit_entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=True),
        sa.Column("actor_id", sa.Integer(), nullable=True),
        sa.Column("about_id", sa.Integer(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["about_id"], ["members.id"], name=op.f("fk_audit_entries_about_id")
        ),
        sa.ForeignKeyConstraint(["actor_id"], ["users.id"], name=op.f("fk_audit_entries_actor_id")),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name=op.f("fk_audit_entries_course_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_audit_entries")),
    )
    with op.batch_alter_table("audit_entries") as batch_op:
        batch_op.create_index(batch_op.f("ix_audit_entries_about_id"), ["about_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_audit_entries_course_id"), ["course_id"], unique=False)

    op.create_table(
        "links",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("joins_id", sa.Integer(), nullable=True),
        sa.Column("issuer_id", sa.Integer(), nullable=True),
        sa.Column("token_hash", sa.Text(), nullable=True),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("mail_to", sa.Text(), nullable=True),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("fault", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["issuer_id"], ["users.id"], name=op.f("fk_links_issuer_id")),
        sa.ForeignKeyConstraint(["joins_id"], ["members.id"], name=op.f("fk_links_joins_id")),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_links_user_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_links")),
        sa.UniqueConstraint("token_hash", name=op.f("uq_links_token_hash")),
    )
    with op.batch_alter_table("links") as batch_op:
        batch_op.create_index(batch_op.f("ix_links_joins_id"), ["joins_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_links_user_id"), ["user_id"], unique=False)

    op.create_table(
        "lms_seats",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("lms_course_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("identity_id", sa.Integer(), nullable=False),
        sa.Column("sent_points", sa.Integer(), nullable=True),
        sa.Column("sent_out_of", sa.Integer(), nullable=True),
        sa.Column("sent_at", sa.DateTime(), nullable=True),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("retry_at", sa.DateTime(), nullable=True),
        sa.Column("fault", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["identity_id"],
            ["lms_identities.id"],
            name=op.f("fk_lms_seats_identity_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["lms_course_id"],
            ["lms_courses.id"],
            name=op.f("fk_lms_seats_lms_course_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["member_id"], ["members.id"], name=op.f("fk_lms_seats_member_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lms_seats")),
        sa.UniqueConstraint(
            "lms_course_id", "member_id", name=op.f("uq_lms_seats_lms_course_id_member_id")
        ),
    )
    with op.batch_alter_table("lms_seats") as batch_op:
        batch_op.create_index(batch_op.f("ix_lms_seats_identity_id"), ["identity_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_lms_seats_member_id"), ["member_id"], unique=False)

    op.create_table(
        "maze_assessments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("checkup", sa.Text(), nullable=True),
        sa.Column("survey", sa.Text(), nullable=True),
        sa.Column("measurements", sa.Text(), nullable=True),
        sa.Column("features", sa.Text(), nullable=True),
        sa.Column("predictions", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["version_id"], ["maze_versions.id"], name=op.f("fk_maze_assessments_version_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_maze_assessments")),
        sa.UniqueConstraint("version_id", name=op.f("uq_maze_assessments_version_id")),
    )
    op.create_table(
        "questionnaires",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("answered_at", sa.DateTime(), nullable=False),
        sa.Column("choices", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name=op.f("fk_questionnaires_member_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_questionnaires")),
    )
    with op.batch_alter_table("questionnaires") as batch_op:
        batch_op.create_index(
            batch_op.f("ix_questionnaires_member_id"), ["member_id"], unique=False
        )

    op.create_table(
        "regrade_effects",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("regrade_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("before", sa.Integer(), nullable=False),
        sa.Column("raised", sa.Integer(), nullable=False),
        sa.Column("replaced", sa.Integer(), nullable=False),
        sa.Column("relocked", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name=op.f("fk_regrade_effects_member_id")
        ),
        sa.ForeignKeyConstraint(
            ["regrade_id"], ["regrades.id"], name=op.f("fk_regrade_effects_regrade_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_regrade_effects")),
    )
    with op.batch_alter_table("regrade_effects") as batch_op:
        batch_op.create_index(
            batch_op.f("ix_regrade_effects_regrade_id"), ["regrade_id"], unique=False
        )

    op.create_table(
        "remembered_points",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("ladder_hash", sa.Text(), nullable=False),
        sa.Column("until", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name=op.f("fk_remembered_points_member_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_remembered_points")),
        sa.UniqueConstraint("member_id", name=op.f("uq_remembered_points_member_id")),
    )
    op.create_table(
        "student_forecasts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("week_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("high", sa.Double(), nullable=False),
        sa.Column("middle", sa.Double(), nullable=False),
        sa.Column("low", sa.Double(), nullable=False),
        sa.Column("reasons", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name=op.f("fk_student_forecasts_member_id")
        ),
        sa.ForeignKeyConstraint(
            ["week_id"], ["forecast_weeks.id"], name=op.f("fk_student_forecasts_week_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_student_forecasts")),
        sa.UniqueConstraint(
            "week_id", "member_id", name=op.f("uq_student_forecasts_week_id_member_id")
        ),
    )
    with op.batch_alter_table("student_forecasts") as batch_op:
        batch_op.create_index(
            batch_op.f("ix_student_forecasts_member_id"), ["member_id"], unique=False
        )

    op.create_table(
        "student_levels",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("scores", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name=op.f("fk_student_levels_member_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_student_levels")),
        sa.UniqueConstraint("member_id", name=op.f("uq_student_levels_member_id")),
    )
    op.create_table(
        "regrade_results",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("regrade_id", sa.Integer(), nullable=False),
        sa.Column("submission_id", sa.Integer(), nullable=False),
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("old_mark", sa.Integer(), nullable=True),
        sa.Column("mark", sa.Integer(), nullable=True),
        sa.Column("clauses", sa.Integer(), nullable=True),
        sa.Column("fault", sa.Text(), nullable=True),
        sa.Column("grade", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["regrade_id"], ["regrades.id"], name=op.f("fk_regrade_results_regrade_id")
        ),
        sa.ForeignKeyConstraint(
            ["submission_id"], ["submissions.id"], name=op.f("fk_regrade_results_submission_id")
        ),
        sa.ForeignKeyConstraint(
            ["version_id"], ["maze_versions.id"], name=op.f("fk_regrade_results_version_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_regrade_results")),
        sa.UniqueConstraint(
            "regrade_id", "submission_id", name=op.f("uq_regrade_results_regrade_id_submission_id")
        ),
    )
    with op.batch_alter_table("regrade_results") as batch_op:
        batch_op.create_index(
            batch_op.f("ix_regrade_results_submission_id"), ["submission_id"], unique=False
        )

    op.create_table(
        "similar_pairs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("first_member_id", sa.Integer(), nullable=False),
        sa.Column("second_member_id", sa.Integer(), nullable=False),
        sa.Column("first_submission_id", sa.Integer(), nullable=False),
        sa.Column("second_submission_id", sa.Integer(), nullable=False),
        sa.Column("first_since", sa.DateTime(), nullable=False),
        sa.Column("second_since", sa.DateTime(), nullable=False),
        sa.Column("strength", sa.Double(), nullable=False),
        sa.Column("share", sa.Double(), nullable=False),
        sa.Column("uncommon_clauses", sa.Integer(), nullable=False),
        sa.Column("clauses", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"], ["courses.id"], name=op.f("fk_similar_pairs_course_id")
        ),
        sa.ForeignKeyConstraint(
            ["first_member_id"], ["members.id"], name=op.f("fk_similar_pairs_first_member_id")
        ),
        sa.ForeignKeyConstraint(
            ["first_submission_id"],
            ["submissions.id"],
            name=op.f("fk_similar_pairs_first_submission_id"),
        ),
        sa.ForeignKeyConstraint(
            ["second_member_id"], ["members.id"], name=op.f("fk_similar_pairs_second_member_id")
        ),
        sa.ForeignKeyConstraint(
            ["second_submission_id"],
            ["submissions.id"],
            name=op.f("fk_similar_pairs_second_submission_id"),
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_similar_pairs")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("similar_pairs") as batch_op:
        batch_op.create_index(batch_op.f("ix_similar_pairs_course_id"), ["course_id"], unique=False)

    with op.batch_alter_table("assignments") as batch_op:
        batch_op.add_column(sa.Column("worked_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("seconds_worked", sa.Double(), nullable=True))
        batch_op.add_column(sa.Column("override", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("replaced_at", sa.DateTime(), nullable=True))
        batch_op.drop_constraint(batch_op.f("uq_assignments_member_id_stage_slot"), type_="unique")
        batch_op.create_index(batch_op.f("ix_assignments_member_id"), ["member_id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_assignments_member_id_stage_slot"),
            ["member_id", "stage", "slot"],
            unique=True,
            sqlite_where=sa.text("replaced_at IS NULL"),
            postgresql_where=sa.text("replaced_at IS NULL"),
        )

    with op.batch_alter_table("courses") as batch_op:
        batch_op.add_column(
            sa.Column("simulated", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.add_column(sa.Column("original_folder", sa.Text(), nullable=True))

    with op.batch_alter_table("gradings") as batch_op:
        batch_op.add_column(sa.Column("version_id", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("lease", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("leased_until", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("stops", sa.Integer(), server_default="0", nullable=False))
        batch_op.drop_index(batch_op.f("ix_gradings_submission_id"))
        batch_op.create_index(
            batch_op.f("ix_gradings_submission_id_id_state_mark_clauses"),
            ["submission_id", "id", "state", "mark", "clauses"],
            unique=False,
        )
        batch_op.create_foreign_key(
            batch_op.f("fk_gradings_version_id"), "maze_versions", ["version_id"], ["id"]
        )

    with op.batch_alter_table("maze_versions") as batch_op:
        batch_op.add_column(
            sa.Column("is_draft", sa.Boolean(), server_default=sa.false(), nullable=False)
        )

    with op.batch_alter_table("mazes") as batch_op:
        batch_op.add_column(sa.Column("also_at", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("kind", sa.Text(), nullable=True))
        batch_op.add_column(
            sa.Column("curated", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.add_column(sa.Column("position", sa.Integer(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("source_file", sa.Text(), nullable=True))
        batch_op.add_column(sa.Column("edits", sa.Text(), nullable=True))
        batch_op.add_column(sa.Column("test_controller", sa.Text(), nullable=True))

    with op.batch_alter_table("members") as batch_op:
        batch_op.add_column(sa.Column("joined_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("revision", sa.Integer(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("allowances", sa.Text(), nullable=True))
        batch_op.add_column(
            sa.Column("unconfirmed", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.add_column(sa.Column("roster_id", sa.Text(), nullable=True))
        batch_op.add_column(sa.Column("invite_to", sa.Text(), nullable=True))
        batch_op.add_column(sa.Column("stands_in_for_id", sa.Integer(), nullable=True))
        batch_op.create_unique_constraint(
            batch_op.f("uq_members_stands_in_for_id"), ["stands_in_for_id"]
        )
        batch_op.create_foreign_key(
            batch_op.f("fk_members_stands_in_for_id"), "members", ["stands_in_for_id"], ["id"]
        )

    with op.batch_alter_table("submissions") as batch_op:
        batch_op.add_column(sa.Column("seconds_worked", sa.Double(), nullable=True))
        batch_op.drop_index(batch_op.f("ix_submissions_assignment_id"))
        batch_op.create_index(
            batch_op.f("ix_submissions_assignment_id_id_received_at"),
            ["assignment_id", "id", "received_at"],
            unique=False,
        )

    with op.batch_alter_table("users") as batch_op:
        batch_op.add_column(sa.Column("surname_first", sa.Text(), nullable=True))
        batch_op.add_column(sa.Column("email", sa.Text(), nullable=True))
        batch_op.add_column(
            sa.Column("is_admin", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.add_column(
            sa.Column("sponsored", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.add_column(
            sa.Column("simulated", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
