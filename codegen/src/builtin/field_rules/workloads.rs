//! Field rules of workload controllers, autoscalers and disruption budgets.

use kubesmith_runtime::shape::Constraint::*;
use kubesmith_runtime::shape::Format as F;

use super::*;

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    (&[NonEmpty], "
        Deployment.spec ReplicaSet.spec DaemonSet.spec StatefulSet.spec ReplicationController.spec Job.spec CronJob.spec
        JobTemplateSpec.spec ReplicaSetSpec.template ReplicationControllerSpec.template HorizontalPodAutoscaler.spec"),
    (&[NON_NEGATIVE], "
        DeploymentSpec.{replicas,minReadySeconds,revisionHistoryLimit} ReplicaSetSpec.{replicas,minReadySeconds}
        DaemonSetSpec.{minReadySeconds,revisionHistoryLimit} StatefulSetSpec.{replicas,minReadySeconds} StatefulSetOrdinals.start
        RollingUpdateStatefulSetStrategy.partition ReplicationControllerSpec.{replicas,minReadySeconds} ControllerRevision.revision
        ScaleSpec.replicas"),
    (&[Since(34, &[Warn(&[NON_NEGATIVE])])], "StatefulSetSpec.revisionHistoryLimit"),
    (&[NON_NEGATIVE, Format(F::Percent)], "RollingUpdateDeployment.maxSurge"),
    (&[NON_NEGATIVE, Format(F::PercentOfTotal)], "
        RollingUpdateDeployment.maxUnavailable RollingUpdateDaemonSet.{maxSurge,maxUnavailable}
        RollingUpdateStatefulSetStrategy.maxUnavailable PodDisruptionBudgetSpec.{minAvailable,maxUnavailable}"),
    (&[Allowed(&["Retain", "Delete"])], "StatefulSetPersistentVolumeClaimRetentionPolicy.{whenDeleted,whenScaled}"),
    (&[Since(33, &[DNS_LABEL])], "StatefulSetSpec.serviceName"),
    (&[Required(&["data"])], "ControllerRevision"),
    (&[Since(31, &[Type("object")])], "ControllerRevision.data"),
    (&[AtMostOneOf(&["minAvailable", "maxUnavailable"])], "PodDisruptionBudgetSpec"),
    (&[NOT_EMPTY_IF_SET], "PodDisruptionBudgetSpec.unhealthyPodEvictionPolicy JobSpec.{completionMode,podReplacementPolicy}"),

    // Jobs
    (&[NON_NEGATIVE], "
        JobSpec.{parallelism,completions,activeDeadlineSeconds,backoffLimit,ttlSecondsAfterFinished,backoffLimitPerIndex,maxFailedIndexes}
        CronJobSpec.{startingDeadlineSeconds,successfulJobsHistoryLimit,failedJobsHistoryLimit} SuccessPolicyRule.succeededCount"),
    (&[Maximum(100_000.0)], "JobSpec.maxFailedIndexes"),
    (&[Format(F::DomainPrefixedPath), MaxBytes(63)], "JobSpec.managedBy"),
    (&[MaxItems(20)], "PodFailurePolicy.rules PodFailurePolicyRule.onPodConditions"),
    (&[NonEmpty], "PodFailurePolicyRule.action PodFailurePolicyOnExitCodesRequirement.operator"),
    (&[AtMostOneOf(&["onExitCodes", "onPodConditions"]), Since(26, &[AtLeastOneOf(&["onExitCodes", "onPodConditions"])])], "PodFailurePolicyRule"),
    (&[NonEmpty, MaxItems(255), Unique], "PodFailurePolicyOnExitCodesRequirement.values"),
    (&[NonEmpty, QUALIFIED_NAME], "PodFailurePolicyOnPodConditionsPattern.type"),
    (&[Allowed(&["True", "False", "Unknown"])], "PodFailurePolicyOnPodConditionsPattern.status"),
    (&[NonEmpty, MaxItems(20)], "SuccessPolicy.rules"),
    (&[AtLeastOneOf(&["succeededCount", "succeededIndexes"])], "SuccessPolicyRule"),
    (&[MaxBytes(65536)], "SuccessPolicyRule.succeededIndexes"),
    (&[NonEmpty, Format(F::CronSchedule)], "CronJobSpec.schedule"),
    (&[Format(F::TimeZone)], "CronJobSpec.timeZone"),

    // Autoscalers
    (&[NON_NEGATIVE], "HorizontalPodAutoscalerSpec.minReplicas HPAScalingRules.tolerance"),
    (&[POSITIVE], "
        HorizontalPodAutoscalerSpec.maxReplicas autoscaling::v1::HorizontalPodAutoscalerSpec.targetCPUUtilizationPercentage
        MetricTarget.averageUtilization HPAScalingPolicy.value"),
    (&[NonEmpty, PATH_SEGMENT], "CrossVersionObjectReference.{kind,name} MetricIdentifier.name"),
    (&[NonEmpty, Allowed(&["Object", "Pods", "Resource", "ContainerResource", "External"])], "MetricSpec.type"),
    (&[NonEmpty, Allowed(&["Utilization", "Value", "AverageValue"])], "MetricTarget.type"),
    (&[ExclusiveMinimum(0.0)], "MetricTarget.{value,averageValue}"),
    (&[AtLeastOneOf(&["value", "averageValue"])], "ObjectMetricSource.target"),
    (&[ExactlyOneOf(&["averageValue", "value"])], "ExternalMetricSource.target"),
    (&[Required(&["averageValue"])], "PodsMetricSource.target"),
    (&[ExactlyOneOf(&["averageUtilization", "averageValue"])], "ResourceMetricSource.target ContainerResourceMetricSource.target"),
    (&[NonEmpty], "ResourceMetricSource.name"),
    (&[NonEmpty, Format(F::ContainerResourceName)], "ContainerResourceMetricSource.name"),
    (&[NonEmpty, DNS_LABEL], "ContainerResourceMetricSource.container"),
    (&[NON_NEGATIVE, Maximum(3600.0)], "HPAScalingRules.stabilizationWindowSeconds"),
    (&[Allowed(&["Max", "Min", "Disabled"])], "HPAScalingRules.selectPolicy"),
    (&[NonEmpty, Allowed(&["Pods", "Percent"])], "HPAScalingPolicy.type"),
    (&[POSITIVE, Maximum(1800.0)], "HPAScalingPolicy.periodSeconds"),
];
