/** Model-written. What readers of any medical journal know, or know better than its long form. */
export const FAMILIAR: ReadonlySet<string> = new Set(
  [
    // Statistics and methods.
    "CI SD SE SEM IQR OR HR RR ANOVA ANCOVA MANOVA RCT NS NA ROC AUC ITT LSD HSD",
    // Units and times.
    "IU AM PM BC AD CE BCE GMT UTC USD EUR GBP AUD CAD RMB MHz GHz kDa MPa MJ MBq GB MB mEq RPM MET",
    // Biology and the laboratory.
    "DNA RNA mRNA tRNA rRNA cDNA siRNA miRNA ATP ADP AMP cAMP cGMP GTP NAD NADH NADPH PCR qPCR ELISA EDTA HPLC PBS DMSO",
    "DMEM RPMI HEPES SDS PAGE NaOH KOH UV HLA GABA NMDA ABO IgA IgE IgG IgM CO NO IL TNF",
    // The clinic.
    "HIV AIDS COVID SARS CT MRI PET ECG EKG EEG BMI ICU IV IM HDL LDL CRP NSAID ACE GP BCG CPR ALT AST INR ASA DSM ICD",
    "BUN WBC eGFR VLDL hCG HCG IFN CNS REM QRS IVF NMR fMRI HCL SI",
    // Places, bodies and registers.
    "US USA UK EU UN UAE WHO NHS NIH FDA CDC NICE EMA UNICEF OECD NGO IRB ISO USDA YMCA CEO",
    "CONSORT PRISMA STROBE SPIRIT GRADE MEDLINE EMBASE CINAHL MeSH ISRCTN NCT PROSPERO DOI ISBN ORCID",
    // Tools, titles and daily life.
    "SPSS SAS STATA IBM MATLAB PASW JMP GE MD PhD RN MPH MBBS TV DVD CD PC USB PDF URL SMS GPS LED LCD ID IQ OK IT FAQ",
  ].flatMap((line) => line.split(" ")),
);
